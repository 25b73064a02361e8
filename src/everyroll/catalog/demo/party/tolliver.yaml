game: world-tree
name: Tolliver Ash
description: Mends sky-barges, with a big mallet and a little magic. Made up for the demo, gear and all.
attributes: {dexterity: 1, stamina: 3, strength: 3, will: 2, memory: 2, wits: 1, faith: 1}
skills: {Crushing Weapons: 7, Dodge: 4, Life Base: 6, Cley Base: 5, Magic Resistance: 6}
arts: {creoc: 4, mutoc: 5, herbador: 6}
weapons:
  - {name: Shipwright's mallet, skill: Crushing Weapons, damage: 9, increment: 4}
armor:
  - {name: Tarred apron, soak: 2, defense: -1}
spells:
  - {name: Close the Seam, arts: [mutoc, herbador], complexity: 10}
