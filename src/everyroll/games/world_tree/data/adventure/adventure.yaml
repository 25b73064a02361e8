adventure: The Last Barge to Highbough
format: 1
description: It is a long way down, and something in the hold is chewing.
pages:
  - pages/The Last Barge to Highbough.md
  - pages/The mooring.md
  - pages/The keel.md
  - pages/The salvors.md
creatures:
  - {file: creatures/captain.yaml, role: ally, tags: [Highbough], portrait: pictures/captain.webp}
  - {file: creatures/lisk.yaml, tags: [Highbough], portrait: pictures/lisk.webp}
  - {file: creatures/salvor.yaml, tags: [Highbough], portrait: pictures/salvor.webp}
  - {file: creatures/grub.yaml, tags: [Highbough], portrait: pictures/grub.webp}
clocks:
  - {name: Save the keel, successes: 4, failures: 3, roll: "Strength + Carpentry, Routine", secret: true}
