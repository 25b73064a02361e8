game: world-tree
name: Salvor
description: Was told that this would be mostly lifting.
attributes: {strength: 1, dexterity: 1, stamina: 1}
skills: {Crushing Weapons: 7, Dodge: 4, Life Base: 5, Magic Resistance: 8}
weapons:
  - {name: Crowbar, skill: Crushing Weapons, damage: 6, increment: 3}
cley: 0
