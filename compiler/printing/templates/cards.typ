// The faces and backs.
#import "layout.typ": *

#let frame(tint) = {
  let outer = rect(width: W - 2 * margin, height: H - 2 * margin, radius: 1.4mm, fill: ground(tint.dark), stroke: edge(tint.main))
  at(margin, margin, outer)
}

#let rule(height) = at(inner, inner, rect(width: inside, height: height, stroke: .22mm + if save-ink { old-gold } else { gold }))

#let framed(art, width, height, stroke) = box(width: width, height: height, {
  at(0mm, 0mm, box(clip: true, image(art, width: width, height: height)))
  at(0mm, 0mm, rect(width: width, height: height, stroke: stroke))
})

#let footer(words, tint) = context {
  let label = squeezed(inside - 14mm, text(size: 5.5pt, fill: on(tint.dark), words))
  let side = (inside - measure(label).width) / 2 - 1.6mm
  let border = fret(side, 1.9mm, gold)
  at(inner, H - foot + 1.25mm, border)
  at(W - inner - side, H - foot + 1.25mm, scale(x: -100%, border))
  at(inner, H - foot, centred(inside, foot - margin, label))
}

// Top to bottom, in two columns from the right if it is long. Latin letters lie on their side.
#let vertical(name, width, height, largest, fill) = {
  let characters = name.clusters()
  if name.contains(regex("[A-Za-z]{2}")) or characters.len() > 12 and not name.contains(regex("\p{Han}")) {
    return rotate(90deg, reflow: true, squeezed(height, title(name, largest * .72, fill)))
  }
  let columns = if height / characters.len() < 3.6mm { 2 } else { 1 }
  let rows = calc.ceil(characters.len() / columns)
  let size = calc.min(largest, height / rows / 1.06, width / columns - .2mm * (columns - 1))
  let column(part) = stack(..part.map(one => centred(size, size * 1.06, title(one, size, fill))))
  align(top, stack(dir: rtl, spacing: .4mm, ..characters.chunks(rows).map(column)))
}

// A hanging strip with a swallow's tail, as long as what it holds.
#let pennant(width, body, fill, line) = context {
  let height = measure(body).height + 4.2mm
  let outline(d) = ((d, 0mm), (width - d, 0mm), (width - d, height - 1.6 * d), (width / 2, height - 2mm - d), (d, height - 1.6 * d))
  at(0mm, 0mm, polygon(fill: fill, stroke: edge(line), ..outline(0mm)))
  at(0mm, 0mm, curve(stroke: .15mm + line, curve.move((width - .6mm, 0mm)), ..outline(.6mm).slice(2).map(p => curve.line(p)), curve.line((.6mm, 0mm))))
  at(0mm, 0mm, box(width: width, align(center, body)))
}

#let plaque(body, tint, height: 4.2mm) = context {
  let (width, tip) = (measure(body).width + 2.6mm + height * .8, height * .4)
  let points = ((0mm, height / 2), (tip, 0mm), (width - tip, 0mm), (width, height / 2), (width - tip, height), (tip, height))
  box(width: width, height: height, {
    at(0mm, 0mm, polygon(fill: ground(tint.main), stroke: .22mm + if save-ink { tint.main } else { gold }, ..points))
    at(0mm, 0mm, centred(width, height, body))
  })
}

#let general(face, tint, room) = {
  let name = pad(top: 11.2mm, vertical(face.name, 8.6mm, room - 17mm, 7.6mm, on(tint.dark)))
  at(inner + 1.5mm, inner, pennant(11mm, name, ground(tint.dark), if save-ink { tint.main } else { gold }))
  at(inner + 2.5mm, inner + 1.1mm, seal(face.faction, 9mm, tint.main))
  let beads = if face.hp <= 7 { range(face.hp).map(_ => bead(5mm)) } else {
    (bead(5mm), title("×" + str(face.hp), 4.4mm, tint.dark))
  }
  let tray = box(fill: paper, stroke: .22mm + old-gold, radius: 3.4mm, inset: (x: 1.7mm, y: .7mm), align(horizon, stack(dir: ltr, spacing: .5mm, ..beads)))
  at(inner + 13.6mm, inner + 1.2mm, tray)
}

#let deck-card(face, tint, room) = {
  let index = if "suit" in face {
    let rank = title(face.rank, 6.4mm, suit-colour(face.suit), tracking: -.3mm)
    stack(centred(10mm, 6.4mm, rank), v(.7mm), centred(10mm, 5.2mm, suit-sign(face.suit, 4.6mm)), v(1mm))
  }
  let left = room - if index == none { 8mm } else { 21.5mm }
  let name = vertical(face.name, 9.4mm, left, if face.name.clusters().len() == 1 { 9.4mm } else { 7.6mm }, tint.dark)
  at(inner + 1.2mm, inner, pennant(11.6mm, pad(top: .9mm, stack(index, name)), paper, tint.main))
}

#let event(face, tint, room) = {
  let name = squeezed(inside - 14mm, title(face.name, 6.6mm, on(tint.dark), tracking: .5mm))
  at(inner, inner + 1.8mm, centred(inside, 10mm, plaque(name, (main: if save-ink { tint.main } else { cinnabar.darken(15%) }), height: 10mm)))
}

#let illustrated(face, tint) = context {
  let fit = fitted(face)
  let room = H - foot - inner - fit.panel
  frame(tint)
  // When the text takes room from it, a drawing loses some sky as well as its foot.
  let height = picture-height * (inside / 56mm)
  let lift = if face.has-picture { 0mm } else { (height - room) * .35 }
  at(inner, inner, box(width: inside, height: room, clip: true, fill: paper, {
    at(0mm, -lift, image(face.art, width: inside, height: height))
    if face.layout == "general" and not face.has-picture {
      let surname = squeezed(8.8mm, title(face.surname, 7.4mm, tint.dark))
      at(inside * 77 / 112 - 5mm, height * .455 - 5mm - lift, centred(10mm, 10mm, surname))
    }
  }))
  at(inner, inner + room, rect(width: inside, height: fit.panel, fill: paper))
  at(inner, inner + room, line(length: inside, stroke: .3mm + old-gold))
  rule(H - foot - inner)
  (general: general, card: deck-card, event: event).at(face.layout)(face, tint, room)
  if "category" in face {
    let reach = if face.at("range", default: none) != none { " · 攻击范围 " + str(face.range) }
    let label = text(size: 7pt, weight: "bold", tracking: .15mm, fill: on(tint.main), face.category + reach)
    at(inner, inner + room - 2.1mm, centred(inside, 4.2mm, plaque(label, tint)))
  }
  let raised = if face.layout == "general" { .8mm } else { 0mm }
  let words = box(height: fit.panel - padding.top - padding.bottom, align(horizon, wording(face, fit.size, tint)))
  at(inner + 2mm, inner + room + padding.top - raised, words)
  footer(face.footer, tint)
}

// A coin marks the number. Beyond eight there is a column, and a coin, for each digit.
#let track(face, tint) = {
  frame(tint)
  let (head, height) = (13mm, H - foot - inner)
  at(inner, inner + head, rect(width: inside, height: height - head, fill: paper))
  let name = title(face.name, 7mm, on(tint.dark), tracking: if face.name.clusters().len() < 3 { 3mm } else { .6mm })
  at(inner, inner, centred(inside, head, name))
  let wash = (x, y) => if calc.even(y) { ground(color.mix(tint.pale, paper)) }
  let lines = (x, y) => (top: .15mm + old-gold)
  let rows = if face.most <= 8 {
    let size = calc.min(10mm, (height - head) / face.most * .7, 42mm / face.most)
    let row(n) = (title(str(n), 7mm, tint.dark), stack(dir: ltr, spacing: size / 16, ..range(n).map(_ => bead(size, colour: tint.main))))
    grid(columns: (12mm, 1fr), rows: (1fr,) * face.most, align: (center + horizon, left + horizon), fill: wash, stroke: lines, ..range(face.most, 0, step: -1).map(row).flatten())
  } else {
    let places = range(str(face.most).len()).rev().map(n => calc.pow(10, n))
    let cell(digit, unit) = if digit * unit <= face.most {
      stack(dir: ltr, spacing: 1mm, bead(4mm, colour: tint.main), title(str(digit * unit), 3.8mm, tint.dark))
    }
    let total = grid.cell(colspan: places.len(), text(size: 7pt, "至多 " + str(face.most) + " 点；每列各标一格，相加"))
    let cells = range(9, -1, step: -1).map(digit => places.map(unit => cell(digit, unit))).flatten()
    grid(columns: (1fr,) * places.len(), rows: (1fr,) * 11, align: center + horizon, fill: wash, stroke: lines, total, ..cells)
  }
  at(inner, inner + head, box(width: inside, height: height - head, rows))
  rule(height)
  footer(face.footer, tint)
}

#let back(face, tint) = {
  frame(tint)
  let (band, start) = (2.2mm, margin + 1.1mm)
  let within = start + band + 1.1mm
  let (width, height) = (W - 2 * within, H - 2 * within)
  at(within, within, framed(face.art, width, height, .25mm + gold))
  let (across, down) = (fret(width, band, gold), fret(height, band, gold))
  at(within, start, across)
  at(within, H - start - band, rotate(180deg, across))
  at(start, within, rotate(-90deg, reflow: true, down))
  at(W - start - band, within, rotate(90deg, reflow: true, down))
  for x in (start, W - start - band) {
    for y in (start, H - start - band) {
      at(x, y, centred(band, band, square(size: band / 2.6, fill: gold), stroke: .2mm + gold))
    }
  }
  let name = title(face.name, 5.4mm, on(tint.dark), tracking: 1.2mm)
  at(0mm, H * .625, centred(W, 9mm, plaque(name, (main: tint.dark), height: 9mm)))
}

#let to-size(body) = {
  let drawn = box(width: W, height: H, body)
  box(width: W * zoom, height: H * zoom, at(0mm, 0mm, scale(zoom * 100%, origin: top + left, drawn)))
}

#let card(face) = {
  let draw = (track: track, back: back).at(face.layout, default: illustrated)
  to-size(draw(face, colours(face.colours)))
}
