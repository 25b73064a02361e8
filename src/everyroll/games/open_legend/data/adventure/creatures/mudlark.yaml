game: open-legend
name: Mudlark
description: Silt and eelgrass in the shape of a child. The Sexton wanted a congregation.
kind: minion
attributes: {might: 3, perception: 2}
hit_points: 5
guard: 13
size: small
wielding:
  - {name: Sodden hymn book, like: Club}
