# The gear and the spell are made up.
game: world-tree
name: Orrel
attributes: {dexterity: 2, agility: 1, stamina: 2, will: 1, memory: 3, wits: 2, faith: 1}
skills: {edged weapons: 6, dodge: 4, life base: 6, cley base: 5, magic resistance: 7}
arts: {creoc: 6, pyrador: 8}
weapons: [{name: Sabre, skill: edged weapons, attack: 1, damage: 6, increment: 3}]
armor: [{name: Quilted coat, soak: 2, defense: -1}]
spells: [{name: Spark, arts: [creoc, pyrador], complexity: 10}]
