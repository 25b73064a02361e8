game: open-legend
pack: Fens
feats:
  - name: Bog Walker
    summary: Quick over wet ground.
    cost: 1
    tiers: 2
    needs: [Agility or Fortitude 2/4]
    effects:
      - {stat: speed, per_tier: 5, when: unarmored}
  - name: Tough as Nails
    cost: 1
    effects:
      - {stat: hit_points, amount: 7}
banes:
  - name: Mired
    power: [2, 5]
    attacks: {alteration: guard, entropy: toughness}
    levels: {2: Half speed., 5: No speed.}
boons:
  - name: Marsh Light
    power: [1, 3]
    attributes: [creation, prescience]
perks:
  - name: Fen Born
    effects: [{stat: toughness, amount: 1}]
items:
  - name: Eel Spear
    categories: [two-handed melee]
    properties: [Precise, Reach]
    banes: [Immobile, Mired]
  - name: Wisp Jar
    grants: {Marsh Light: 3}
    properties: [Reliable]
