game: open-legend
name: Before the tide
map: ../maps/chapel.yaml
party:
  - {at: E6}
  - {at: D7}
  - {at: C6}
  - {at: D6}
  - {file: ../creatures/pell.yaml, at: E7}
foes:
  - {file: ../creatures/sexton.yaml, at: P6}
  - {file: ../creatures/mudlark.yaml, count: 3, group: true, surprised: true, at: [G5, I6, G8]}
  - {file: ../creatures/mudlark.yaml, count: 2, group: true, round: 3, automatic: true, at: [N2, N3]}
