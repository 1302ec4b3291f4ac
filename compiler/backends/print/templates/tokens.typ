// tokens.pdf. A piece's is round, on a square, so that it can be cut out either way. The map's are square.
#import "badges.typ": *
#import "cutting.typ": *
#let data = json("data.json")
#show: typeset
#set document(title: "标记", keywords: data.mark, date: none)
#set page(width: data.paper.at(0) * 1mm, height: data.paper.at(1) * 1mm, margin: 0mm)
#let side = data.side * 1mm

#let token(given) = box(width: side, height: side, fill: paper, {
  let tint = if given.mark == none { steel } else { colours(given.colours) }
  let many = given.at("value", default: 1) > 1
  let ring(gap, ..paint) = at(gap, gap, circle(radius: side / 2 - gap, ..paint))
  ring(1mm, fill: ground(if many { gilding } else { tint.dark }), stroke: edge(tint.main))
  ring(2mm, fill: ground(if many { tint.dark } else { tint.main }), stroke: .2mm + gold)
  let (sign, note) = if given.mark == none { (shield(9.4mm, "1"), "护甲") } else {
    let size = if given.mark.clusters().len() == 2 { 13mm } else { 10mm }
    (block-of(given.mark, size, on(tint.dark)), if many { "×" + str(given.value) } else { given.owner })
  }
  at(0mm, 4.2mm, centred(side, 10.4mm, sign))
  let words = text(size: if many { 9pt } else { 5.5pt }, weight: if many { "bold" } else { "regular" }, fill: on(tint.dark), note)
  at(0mm, 15mm, centred(side, 3mm, squeezed(10mm, words)))
})

#let plate(sign, note, tint, pale: false) = box(width: side, height: side, fill: paper, {
  let layer(gap, ..paint) = at(gap, gap, rect(width: side - 2 * gap, height: side - 2 * gap, ..paint))
  layer(1mm, radius: 2mm, fill: ground(tint.dark), stroke: edge(tint.main))
  layer(2mm, radius: 1.2mm, fill: ground(if pale { tint.pale } else { tint.main }), stroke: .2mm + gold)
  let size = if sign.clusters().len() == 2 and not sign.contains(regex("^[ -~]+$")) { 14.5mm } else { 11mm }
  at(0mm, 2.8mm, centred(side, 12.4mm, block-of(sign, size, if pale { tint.dark } else { on(tint.dark) })))
  let words = text(size: 6.5pt, weight: "bold", fill: on(tint.dark), note)
  at(2.1mm, 15.8mm, centred(side - 4.2mm, 4.1mm, squeezed(15mm, words), fill: ground(tint.dark), radius: (bottom: 1.1mm)))
})

#let square-token(given) = plate(given.sign, given.note, colours(given.colours), pale: given.at("pale", default: false))

// The back says only whose it is. It is upside down, to be upright once folded.
#let folded-token(given) = box(width: side, height: 2 * side, {
  let tint = colours(given.colours)
  at(0mm, 0mm, rotate(180deg, plate(given.back, "暗置", tint + (main: tint.dark))))
  at(0mm, side, square-token(given))
  at(0mm, side, line(length: side, stroke: (paint: ink.lighten(25%), thickness: .15mm, dash: "dashed")))
})

#for (number, sheet) in data.sheets.enumerate(start: 1) {
  let (_, x, y) = sheet.tokens.first()
  let drawn(given) = if sheet.folded {
    rotate(if sheet.turned { 90deg } else { 0deg }, reflow: true, folded-token(given))
  } else if "sign" in given { square-token(given) } else { token(given) }
  page({
    for (given, x, y) in sheet.tokens { at(x * 1mm, y * 1mm, drawn(given)) }
    crop-marks(sheet.marks)
    caption(x * 1mm, y * 1mm - 5mm, 0mm, number, data.sheets.len(), "沿十字裁开" + if sheet.folded { "，再沿虚线对折粘牢" })
  })
}
