game: open-legend
name: Tamsin
xp: 3
attributes: {agility: 5, fortitude: 3, will: 2, perception: 4}
feats: [Tough as Nails I, Attack Specialization II (Longbow)]
armor: Chainmail
wielding:
  - name: Ember Bow
    like: Longbow
    properties: [Deadly 1, Damage (Fire)]
items: [Dagger, Rope]
