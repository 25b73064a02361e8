game: open-legend
name: Raider
kind: npc
attributes: {might: 5, agility: 2}
hit_points: 30
guard: 15
wielding: [Maul]
