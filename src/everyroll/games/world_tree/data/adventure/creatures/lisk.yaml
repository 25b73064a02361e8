game: world-tree
name: Lisk Verrow
description: A wrecker with a very fine hat. His mother thinks that he is in insurance.
attributes: {dexterity: 2, agility: 2, charisma: 2, wits: 1, stamina: 1}
skills: {Edged Weapons: 8, Dodge: 6, Life Base: 6, Cley Base: 2, Magic Resistance: 9}
weapons:
  - {name: Dress sword, skill: Edged Weapons, attack: 1, damage: 7, increment: 3}
armor:
  - {name: Quilted coat, soak: 1}
cley: 3
