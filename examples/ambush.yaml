game: open-legend
name: Ambush at the ford
party:
  - bestiary: Orsolya Brandt
  - bestiary: Teodric Pell
  - bestiary: Wren Ashgrove
  - bestiary: Casimir Oake
foes:
  - {file: raider.yaml, count: 3}
  - {bestiary: Quillback Heron, level: 3}
