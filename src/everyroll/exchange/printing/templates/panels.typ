// Pages of rules: panels in columns.

#import "parts.typ": *

// The wordiest column takes the spare width, and shares it if another is wordy too.
#let widths(it) = {
  let lengths = range(it.rows.first().len()).map(x => calc.max(..it.rows.map(row => str(row.at(x)).len())))
  lengths.map(length => if it.figures or length > 20 or length == calc.max(..lengths) { 1fr } else { auto })
}

// Whether a panel may run on into the next column.
#let flows(it) = {
  let words = (it.text, ..it.notes.flatten()).join("\n")
  it.rows == () and (it.text == "" or words.len() > 1500 or words.split("\n").len() > 40)
}

#let panel(it) = block(below: 1.4em, breakable: flows(it), {
  if "bar" in it {
    block(width: 100%, fill: black, inset: 0.45em, below: 0.9em, text(1.1em, fill: white, weight: "bold", it.bar))
  }
  heading-line(it.title, size: 1.15em)
  if given(it.text) { block(above: 0.65em, below: 0.65em, it.text) }
  if it.rows != () {
    let lead = if it.figures and it.rows.len() == 1 or widths(it).first() == 1fr and not it.figures { shown } else { bold }
    block(above: 0pt, below: 0.65em, table(
      columns: widths(it),
      stroke: none,
      inset: (x: if it.figures { 0.1em } else { 0.45em }, y: 0.38em),
      align: if it.figures { center + horizon } else { left },
      fill: (x, y) => if calc.even(y) { tint },
      ..if it.head != () { (table.header(..it.head.map(each => text(0.85em, style: "italic", shown(each)))),) },
      ..it.rows.map(row => (lead(row.first()), ..row.slice(1).map(shown))).flatten(),
    ))
  }
  for (name, said) in it.notes {
    block(spacing: 0.62em, par(hanging-indent: 0.8em)[#bold(name): #said])
  }
})

// The largest type in which the panels fit one page. If none does, they flow on in a small one.
#let fitting(panels, across, gutter) = {
  let width = (page.width - 2 * margin.x + gutter) / across - gutter
  let height = page.height - margin.top - margin.bottom - 7mm - gap
  if page.flipped {
    width = (page.height - 2 * margin.x + gutter) / across - gutter
    height -= page.height - page.width
  }
  let fits(size) = {
    let (column, used) = (1, 0pt)
    for it in panels {
      let tall = measure(text(size, panel(it)), width: width).height
      if used + tall > height and not flows(it) { (column, used) = (column + 1, 0pt) }
      used += tall
      // A break within a panel wastes about two lines.
      while used > height { (column, used) = (column + 1, used - height + 2.5 * size) }
      if column > across { return false }
      used += 1.4 * size
    }
    true
  }
  range(9).map(step => 9.6pt - step * 0.3pt).find(fits)
}

#let chapter(it, aside, across) = {
  pagebreak(weak: true)
  banner(it.title, aside)
  context {
    let size = fitting(it.panels, across, 5mm)
    set text(if size == none { 7.6pt } else { size })
    columns(across, gutter: 5mm, it.panels.map(panel).join())
  }
}
