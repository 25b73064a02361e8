#import "parts.typ": *
#show: paper.with(size: 8.4pt)

#let lines(pairs) = for (name, said) in pairs.filter(pair => given(pair.last())) {
  block(spacing: 0.65em, par(hanging-indent: 0.8em)[#bold(name): #said])
}

// A place to keep each copy's hit points or Life.
#let tracks(it) = {
  let across = if it.tracks.len() > 8 { 3 } else if it.tracks.len() > 1 { 2 } else { 1 }
  block(above: 2.5mm, grid(
    columns: (1fr,) * across,
    gutter: 1.4mm,
    ..it.tracks.map(((name, left)) => block(
      width: 100%,
      stroke: hair,
      radius: 1mm,
      inset: (x: 1.2mm, top: 1.2mm, bottom: 5mm),
      breakable: false,
      small[#shown(name) #h(1fr) #if left == none { it.health.first() } else { bold(left) }],
    )),
  ))
}

#let card(it) = {
  grid(
    columns: (1fr, auto),
    column-gutter: 2mm,
    [#text(14pt, weight: "bold", it.name) \ #small(it.kind)],
    if it.tracks.len() > 1 {
      box(fill: black, radius: 1mm, inset: 1.6mm, text(12pt, fill: white, weight: "bold")[×#it.tracks.len()])
    },
  )
  if given(it.description) { block(spacing: 2mm, emph(it.description)) }
  tiles(..(it.health, ..it.numbers).map(((name, value)) => {
    show smallcaps: set text(6.3pt, tracking: 0em)
    tile(name, value, size: 14pt, height: 10.5mm)
  }))
  lines(it.scores)
  if it.attacks != () {
    block(spacing: 2mm, table(
      columns: (1fr, auto) + (8.6mm,) * it.marks.len(),
      inset: (x: 0.7mm, y: 1.1mm),
      align: (x, y) => horizon + if x < 2 { left } else { center },
      stroke: (x, y) => (bottom: hair),
      fill: (x, y) => if y == 0 { tint },
      table.header(..("Attack", "Roll", ..it.marks).map(caption)),
      ..for (name, aside, roll, chances) in it.attacks {
        ((if given(name) { bold(name) }, if given(aside) { small(aside) }).filter(given).join(linebreak()), text(7.8pt, roll), ..chances.map(small))
      },
    ))
  }
  lines(it.lines)
  if it.tracks != () { tracks(it) }
}

// A card is kept whole, to be cut out, unless it is taller than the page.
#columns(2, gutter: 4mm, for each in data.cards {
  whole(block(width: 100%, stroke: firm, radius: 2.5mm, inset: 3mm, card(each)))
  v(4mm, weak: true)
})
