# A World Tree character. The numbers here are made up: put in your own, from your book.
#   everyroll check FILE    lists what looks wrong
#   everyroll sheet FILE    shows its numbers
game: world-tree
name: $name
description:

# These usually run from -6 to 6.
attributes:
  agility: 1
  charisma: 0
  dexterity: 2
  faith: 1
  memory: 1
  perception: 0
  stamina: 2
  strength: 0
  will: 1
  wits: 1

# Any names will do. The rules read Dodge, Life Base, and each weapon's skill.
skills: {edged weapons: 5, dodge: 4, life base: 6, cley base: 4, magic resistance: 5}

# The 7 Verbs and 12 Nouns of magic.
arts: {creoc: 4, pyrador: 4}

weapons:
  - {name: Sword, skill: edged weapons, attack: 0, damage: 6, increment: 3}
armor:
  - {name: Padded coat, soak: 2, defense: -1}
spells:
  - {name: Spark, arts: [creoc, pyrador], complexity: 5}

damage: 0           # Life lost
trouble: 0          # From anything but present wounds
