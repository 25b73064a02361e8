game: open-legend
name: Ζωή Ærøskøbing-Волкова
player: Sam
archetype: Storm warden
description: Tall, quiet and muddy to the knee. She keeps the sea wall, talks to herons, and owes the harbor guild more than she has told anyone.
xp: 27
attributes: {agility: 6, fortitude: 4, might: 1, will: 3, presence: 2, perception: 2, energy: 8, creation: 5, movement: 3, protection: 4, logic: 1}
feats:
  - Attack Specialization III (Longbow)
  - Attribute Substitution I (Energy > Might)
  - Companion II (Wolf)
  - Alternate Form I (Heron)
  - Tough as Nails I
  - Fleet of Foot I
  - Boon Focus I (Heal)
  - Extraordinary Defense I
  - Armor Mastery I
perks: [Observant, Artisan (Fletching)]
flaws: [Stubborn, Honest]
armor: Chainmail
wielding:
  - {name: Ember Bow, like: Longbow, properties: [Deadly 1, Damage (Fire)]}
items:
  - Dagger
  - Longsword
  - Torch x3
  - Rope
  - Potion of Minor Healing x2
  - {name: Warding Ring, grants: {Resistance: 3}, effects: [{stat: resolve, amount: 1}]}
attacks:
  - Ember Bow
  - {name: Pin, bane: Slowed, using: Ember Bow}
  - {name: Thunderhead, using: Energy, area: "cube:15", special: Loud enough to wake the town.}
  - {name: Sheet lightning, bane: Stunned}
boons:
  - Heal
  - {name: Sea wall, boon: Barrier, special: Only near water.}
  - Resistance
damage: 9
lethal_damage: 2
wealth: 7
legend_points: 3
companions:
  - {name: Wolf, attributes: {agility: 6, perception: 5, fortitude: 4, will: 1}}
forms:
  - {name: Heron, attributes: {agility: 6, perception: 6}, feats: [Flying]}
