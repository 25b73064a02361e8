game: world-tree
name: Captain Oda Finch
description: Has flown the Patient Moth for thirty years, and never once on time.
attributes: {dexterity: 1, stamina: 2, strength: 1, will: 2, wits: 2}
skills: {Polearms: 5, Dodge: 7, Life Base: 6, Cley Base: 2, Magic Resistance: 4}
weapons:
  - {name: Boathook, skill: Polearms, damage: 5, increment: 3}
cley: 3
