game: world-tree
name: Keel Grub
description: As long as an arm when it came aboard, and now as long as a bench.
attributes: {agility: -1, stamina: 1}
skills: {Biting: 4, Life Base: 1}
weapons:
  - {name: Jaws, skill: Biting, damage: 4, increment: 2}
cley: 0
