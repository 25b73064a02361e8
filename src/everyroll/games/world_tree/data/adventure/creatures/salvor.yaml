game: world-tree
name: Salvor
description: Was told that this would be mostly lifting.
attributes: {strength: 1, dexterity: 1, stamina: 1}
skills: {Crushing Weapons: 5, Dodge: 3, Life Base: 3, Magic Resistance: 8}
weapons:
  - {name: Crowbar, skill: Crushing Weapons, damage: 5, increment: 3}
cley: 0
