game: open-legend
name: The Sexton
description: Osric Vane, sixty years drowned, and still trying to warn the village.
kind: npc
level: 2
attributes: {might: 4, entropy: 4, fortitude: 3, will: 3}
hit_points: 28
guard: 15
wielding:
  - {name: Bell clapper, like: Club}
attacks:
  - Bell clapper
  - {name: Undertow, bane: Slowed}
