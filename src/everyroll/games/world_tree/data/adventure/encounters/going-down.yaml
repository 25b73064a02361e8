game: world-tree
name: Going down
map: ../maps/deck.yaml
party:
  - {at: H8}
  - {at: J8}
  - {at: G8}
  - {at: K8}
  - {file: ../creatures/captain.yaml, at: D6}
foes:
  - {file: ../creatures/lisk.yaml, at: J6}
  - {file: ../creatures/salvor.yaml, count: 3, group: true, at: [I5, K5, J4]}
  - {file: ../creatures/grub.yaml, round: 3, automatic: true, at: I7}
hazards:
  - {name: Sliding cargo, attack: 4, damage: 4}
