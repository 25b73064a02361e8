game: open-legend
name: Pell Tadwick
description: An eel-catcher of seventy. She was ten when the sea came, and was carried up the hill.
kind: npc
attributes: {agility: 3, perception: 4, fortitude: 2, will: 2}
hit_points: 14
guard: 13
wielding:
  - {name: Eel spear, like: Shortspear}
