adventure: The Bell of Sallow Mere
format: 1
description: Someone has stolen the fog bell, and is ringing it from the rocks.
pages:
  - pages/The Bell of Sallow Mere.md
  - pages/The ferry steps.md
  - pages/The causeway.md
  - pages/The drowned chapel.md
creatures:
  - {file: creatures/pell.yaml, role: ally, tags: [Sallow Mere], portrait: pictures/pell.webp}
  - {file: creatures/sexton.yaml, tags: [Sallow Mere], portrait: pictures/sexton.webp}
  - {file: creatures/mudlark.yaml, tags: [Sallow Mere], portrait: pictures/mudlark.webp}
clocks:
  - {name: Beat the tide, successes: 4, failures: 3, roll: Fortitude CR 14, secret: true}
