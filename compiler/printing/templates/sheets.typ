// cards.pdf. sheets.py has worked out where everything goes.
#import "cards.typ": *
#let data = json("data.json")
#show: typeset
#set document(title: "卡牌", keywords: data.mark, date: none)
#set page(width: data.paper.at(0) * 1mm, height: data.paper.at(1) * 1mm, margin: 0mm)

#let drawn = data.faces.map(card)
#let slot = if data.turned { card-size.rev() } else { card-size }
#let bleed = data.bleed * 1mm

// All the paper colour goes down first, so that none of it covers a neighbour.
#let lay(cards, turn, spill) = {
  for (_, x, y) in cards {
    at(x * 1mm - spill, y * 1mm - spill, rect(width: slot.at(0) + 2 * spill, height: slot.at(1) + 2 * spill, fill: paper))
  }
  for (face, x, y) in cards {
    at(x * 1mm, y * 1mm, if data.turned { rotate(turn, reflow: true, drawn.at(face)) } else { drawn.at(face) })
  }
}

// In whichever margin has room for it.
#let caption(sheet, words) = {
  let (x, y) = sheet.fronts.first().slice(1).map(one => one * 1mm)
  let label = text(size: 6pt, fill: ink.lighten(35%), words)
  if y - bleed >= 9mm { at(x + 2mm, y - bleed - 3.6mm, label) }
  else if x - bleed >= 9mm { at(x - bleed - 3.6mm, y + 2mm, rotate(-90deg, reflow: true, label)) }
}

#for (number, sheet) in data.sheets.enumerate(start: 1) {
  page({
    lay(sheet.fronts, 90deg, bleed)
    for (x1, y1, x2, y2) in sheet.marks {
      place(top + left, line(start: (x1 * 1mm, y1 * 1mm), end: (x2 * 1mm, y2 * 1mm), stroke: .12mm + ink.lighten(25%)))
    }
    caption(sheet, "第 " + str(number) + "/" + str(data.sheets.len()) + " 张 · 按实际大小打印 · 沿十字裁开")
  })
  // Backs have no marks, which would tell one card from another, and spill over in case they shift.
  if sheet.backs != () { page(lay(sheet.backs, -90deg, calc.max(bleed, 1.5mm))) }
}
