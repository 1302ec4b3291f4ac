// The cells of the map, each the size of a card.
#import "cards.typ": *

// What the terrain does, on a slip of paper that ends above the plaque.
#let cell-text(given, tint) = {
  let parts = (given.text, if given.walls != "" { text(weight: "bold", fill: tint.dark, given.walls) } else { "" })
  let said = parts.filter(one => one != "")
  if said == () { return }
  let body = text(size: if given.text.clusters().len() > 40 { 7pt } else { 8pt }, said.map(par).join())
  place(bottom + center, dy: -15.6mm, block(
    width: W - 9mm, inset: (x: 2mm, y: 1.6mm), radius: 1mm, fill: paper, stroke: .2mm + old-gold,
    align(if given.text.clusters().len() > 17 { left } else { center }, body),
  ))
}

#let cell(given) = to-size({
  let tint = colours(given.colours)
  let rim = 1.3mm
  at(0mm, 0mm, rect(width: W, height: H, fill: ground(tint.dark), stroke: edge(ink)))
  let border = if save-ink { .7mm + tint.main } else { .25mm + gold }
  at(rim, rim, framed(given.art, W - 2 * rim, H - 2 * rim, border))
  // The drawing is cropped about its middle on a card of another shape.
  let unit = calc.max((W - 2 * rim) / 126, (H - 2 * rim) / 176)
  if given.symbol != "" {
    at(0mm, H / 2 - 56 * unit, centred(W, 40 * unit, block-of(given.symbol, 33 * unit, on(tint.dark))))
  }
  cell-text(given, tint)
  let label = squeezed(W - 15mm, title(given.side + given.name, 5mm, on(tint.dark), tracking: .8mm))
  at(0mm, H - 14mm, centred(W, 8.4mm, plaque(label, (main: tint.dark), height: 8.4mm)))
  if given.artist != "" {
    let credit = squeezed(W - 12mm, text(size: 4.5pt, fill: on(tint.dark), "画师 " + given.artist))
    place(bottom + center, dy: -rim, box(fill: ground(tint.dark), inset: (x: 1.2mm, y: .5mm), credit))
  }
  if given.cell != "" {
    let name = title(given.cell, if given.cell.len() > 2 { 3mm } else { 3.8mm }, on(tint.dark))
    at(3mm, 3mm, centred(7.4mm, 7.4mm, name, fill: ground(tint.dark), radius: 50%, stroke: .2mm + gold))
  }
})

#let field(rows) = grid(columns: rows.first().len(), ..rows.flatten().map(cell))
