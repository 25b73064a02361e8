game: open-legend
name: Zoë Marsh
player: Sam
archetype: Warden
description: Tall, quiet and muddy.
size: small
xp: 7
attributes:
  agility: 5
  fortitude: 3
  will: 2
  creation: 3
feats:
  - Attack Specialization I (Longbow)
  - Companion II (Wolf)
  - Alternate Form I
perks:
  - Observant
  - Artisan (Fletching)
flaws:
  - Stubborn
armor: Chainmail
wielding:
  - name: Ember Bow
    like: Longbow
    properties: [Deadly 1, Damage (Fire)]
items:
  - Torch x3
  - name: Warding Ring
    grants: {Resistance: 3}
    effects:
      - {stat: resolve, amount: 1}
attacks:
  - Ember Bow
  - name: Pin
    bane: Slowed
    advantage: -1
boons:
  - boon: Heal
    power: 2
speed: 40
damage: 3
lethal_damage: 2
wealth: 3
strain: {level: 3, days: 14}
legend_points: 1
trance: false
companions:
  - name: Wolf
    attributes: {agility: 4, will: 1}
    damage: 1
forms:
  - name: Heron
    attributes: {agility: 4, perception: 4}
    feats: [Flying]
