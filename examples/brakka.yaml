# The gear is made up.
game: world-tree
name: Brakka
attributes: {dexterity: -1, stamina: 4, will: 2}
skills: {crushing weapons: 8, dodge: 3, life base: 8}
weapons: [{name: Club, skill: crushing weapons, damage: 2, increment: 4}]
armor: [{name: Hide cuirass, soak: 3, defense: -2}, {name: Cap, soak: 1}]
