game: open-legend
name: An even four against four, under plain tactics
party:
  - bestiary: Orsolya Brandt
  - bestiary: Teodric Pell
  - bestiary: Wren Ashgrove
  - bestiary: Casimir Oake
foes:
  - count: 4
    character:
      name: Raider
      kind: npc
      attributes: {might: 5, agility: 2}
      hit_points: 36
      guard: 16
      wielding: [Maul]
