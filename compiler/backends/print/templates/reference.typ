// reference.pdf: the player aid on one page, any terrains and map rules on the next, then every general and card, then the deck.
#import "cards.typ": *
#let data = json("data.json")
#let accent = colours(data.accent)
#let (paper-width, paper-height) = data.paper.map(side => side * 1mm)
#let (side, above, below) = (14mm, 14mm, 17mm)
#let line-width = paper-width - 2 * side
#let soft = ink.lighten(28%)
#show: typeset
#set document(title: "速查页", keywords: data.mark, date: none)
#set text(size: 8.6pt)
#set page(width: paper-width, height: paper-height, margin: (x: side, top: above, bottom: below), footer: context {
  let border = fret(line-width / 2 - 7mm, 2mm, gold)
  grid(columns: (auto, 1fr, auto), align: center + horizon, border, text(size: 7.5pt, fill: soft, counter(page).display()), scale(x: -100%, border))
})

#let masthead(words) = block(width: line-width, height: 16mm, fill: ground(accent.dark), stroke: edge(accent.main), radius: 1.4mm, inset: 1.1mm, below: 5mm, {
  let border = fret((line-width - 72mm) / 2, 3.4mm, gold)
  let row = grid(columns: (auto, 58mm, auto), align: center + horizon, border, title(words, 8mm, on(accent.dark), tracking: 2.4mm), scale(x: -100%, border))
  centred(100%, 100%, row, stroke: .22mm + gold)
})

#let banner(words, tint, size) = block(sticky: true, above: 1.25em, below: .7em, grid(
  columns: (auto, auto, 1fr), column-gutter: 1.8mm, align: horizon,
  rotate(45deg, square(size: size * .42, fill: tint.main)),
  squeezed(66mm, title(words, size, tint.dark, tracking: .3mm)),
  line(length: 100%, stroke: .25mm + old-gold),
))

#let small-map(width, height: 52mm) = {
  let (wide, high) = (data.cells.first().len(), data.cells.len())
  let each = calc.min(width / wide, height / high / .66)
  let square(cell) = {
    let tint = colours(cell.colours)
    let name = if cell.terrain.clusters().len() > 6 { cell.symbol } else { cell.terrain }
    let label = if each >= 12mm {
      stack(spacing: .7mm, text(size: 6.5pt, cell.name), squeezed(each - 1mm, text(size: 7.5pt, weight: "bold", cell.side + name)))
    } else { squeezed(each * .9, text(size: each * .45, cell.symbol)) }
    let strong = cell.side != none
    set text(fill: if strong { on(tint.dark) } else { tint.dark })
    centred(each, each * .66, label, fill: ground(if strong { tint.main } else { color.mix((tint.pale, 80%), (tint.main, 20%)) }), stroke: if save-ink { edge(tint.main) } else { each / 40 + white })
  }
  align(center, grid(columns: wide, ..data.cells.flatten().map(square)))
}

// The largest type, and the most even pair of columns, that fit the page.
#let aid = context {
  let (gutter, room) = (8mm, paper-height - above - below - 22mm)
  let width = (line-width - gutter) / 2
  let column(parts, size) = block(width: width, {
    set text(size: size)
    set par(leading: .48em)
    set list(marker: text(fill: old-gold, weight: "bold", "·"), spacing: .75em, body-indent: .3em)
    for (words, body) in parts { banner(words, accent, size * 1.35) + body }
  })
  let point(words) = {
    let lead = words.match(regex("^[^，。：]{2,8}："))
    if lead == none { words } else { text(weight: "bold", fill: accent.main, lead.text) + words.slice(lead.end) }
  }
  let parts = data.aid.map(((words, points)) => (words, list(..points.map(point))))
  if data.cells != () { parts.insert(calc.min(2, parts.len()), ("地图", small-map(width))) }
  let size = 11pt
  while true {
    let pairs = range(1, parts.len() + 1).map(n => (parts.slice(0, n), parts.slice(n)).map(one => column(one, size)))
    let tallest(pair) = calc.max(..pair.map(one => measure(one).height))
    let best = pairs.sorted(key: tallest).first()
    if tallest(best) <= room or size < 5pt {
      grid(columns: 2, column-gutter: gutter, ..best)
      break
    }
    size -= .5pt
  }
}

#let entry(given) = context {
  let tint = colours(given.colours)
  let health = if given.health != none { vitals(given.health, 3.2mm, 6) } else { () }
  let facts = text(size: 7pt, fill: soft, given.facts.filter(one => one != "").join(" · "))
  let note((label, words)) = par(hanging-indent: 2.5em * 7.4 / 8.6, text(size: 7.4pt, fill: soft, text(fill: tint.main, weight: "bold", label) + h(.5em) + words))
  let name = squeezed(42mm, title(given.name, 11.5pt, tint.dark))
  if "symbol" in given {
    let sign = block-of(given.symbol, 4.4mm, tint.dark)
    let swatch = centred(7mm, 6mm, sign, fill: ground(tint.pale), stroke: .25mm + tint.main, radius: .6mm)
    name = grid(columns: 2, column-gutter: 2mm, align: horizon, swatch, name)
  }
  let body = {
    if given.title != "" { block(sticky: true, below: .5em, title(given.title, 8pt, tint.main)) }
    block(sticky: true, below: .7em, grid(
      columns: (auto, auto, 1fr), column-gutter: 2mm, align: (horizon, horizon, right + horizon),
      name, stack(dir: ltr, spacing: .3mm, ..health), facts,
    ))
    for part in given.parts { paragraph(part, tint) + part.notes.map(note).join() }
    given.notes.map(note).join()
  }
  // Only an entry too long to keep in one piece may break.
  let long = measure(body, width: line-width / 2 - 9mm).height > 100mm
  block(width: 100%, breakable: long, spacing: 2mm, inset: (x: 2.6mm, y: 2.2mm), fill: paper, stroke: (left: .6mm + tint.main), body)
}

#masthead("玩法速览")
#aid

#if data.legend != () {
  pagebreak()
  masthead("地图速览")
  block(width: 100%, below: 6mm, small-map(line-width * .8, height: 80mm))
  for (words, entries) in data.legend {
    banner(words, accent, 13pt)
    grid(columns: (1fr, 1fr), column-gutter: 6mm, row-gutter: 2mm, ..entries.map(entry))
  }
}

#if data.groups != () {
  pagebreak()
  masthead("卡牌速查")
  columns(2, gutter: 6mm, for (words, entries) in data.groups {
    banner(words, colours(entries.first().colours), 13pt)
    entries.map(entry).join()
  })
}

#if data.ranks != () {
  pagebreak()
  masthead("牌堆一览")
  let head(suit) = stack(dir: ltr, spacing: 1.5mm, suit-sign(suit, 4mm), title(suit, 4mm, suit-colour(suit)))
  let copy((name, replaces)) = if replaces { text(fill: cinnabar, underline(offset: .28em, evade: false, name)) } else { name }
  // A line breaks between names, not within one.
  let listed(names) = names.enumerate(start: 1).map(((n, name)) => box(name + if n < names.len() { "、" })).join()
  let row((rank, suits)) = (title(rank, 5mm, ink), ..suits.map(copies => listed(copies.map(copy))))
  set text(size: 9.5pt)
  table(
    columns: (12mm, 1fr, 1fr, 1fr, 1fr), align: center + horizon, inset: (x: 1.5mm, y: 3.6mm),
    stroke: (x, y) => (bottom: .15mm + old-gold), fill: (x, y) => if calc.odd(y) { paper },
    table.header(none, ..data.suits.map(head)), ..data.ranks.map(row).flatten(),
  )
  text(size: 8pt, fill: soft, "带下划线的是替换牌。")
}
