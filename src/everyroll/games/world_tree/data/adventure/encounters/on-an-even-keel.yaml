game: world-tree
name: On an even keel
map: ../maps/deck.yaml
party:
  - {at: I6}
  - {at: K6}
  - {at: H6}
  - {at: L6}
  - {file: ../creatures/captain.yaml, at: D6}
foes:
  - {file: ../creatures/lisk.yaml, at: J4}
  - {file: ../creatures/salvor.yaml, count: 2, group: true, at: [J3, J2]}
  - {file: ../creatures/grub.yaml, round: 3, automatic: true, at: I7}
