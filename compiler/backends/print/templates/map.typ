// map.pdf. A sheet is cut along its top and left, and glued onto its neighbours' tabs.
#import "cells.typ": *
#import "cutting.typ": *
#let data = json("data.json")
#let (paper-width, paper-height) = data.paper.map(side => side * 1mm)
#show: typeset
#set document(title: "地图", keywords: data.mark, date: none)
#set page(width: paper-width, height: paper-height, margin: 0mm)

#let (across, down) = (data.across.len(), data.down.len())
#let tab = 7mm
#let note(words) = text(size: 7pt, fill: ink.lighten(25%), words)
#let number(column, row) = str(row * across + column + 1)

// Half of it is on each sheet, so it is whole only when they are lined up.
#let joint(x, y) = for (r, fill) in ((2.4mm, gold), (1.2mm, cinnabar)) {
  at(x - r, y - r, polygon(fill: fill, (r, 0mm), (2 * r, r), (r, 2 * r), (0mm, r)))
}

#let cut(neighbour) = "沿地图的这条边裁开，贴到第 " + neighbour + " 张上"
#let glue(neighbour) = "涂胶，把第 " + neighbour + " 张盖在这里，对齐菱形"
#let strip(length, words, ..rest) = centred(length, tab, squeezed(length - 3mm, note(words)), ..rest)
#let glued = strip.with(fill: luma(94%))

#let sheet(column, row) = {
  let rows = data.cells.slice(..data.down.at(row)).map(one => one.slice(..data.across.at(column)))
  let (wide, high) = (rows.first().len(), rows.len())
  let (width, height) = (wide * card-size.at(0), high * card-size.at(1))
  let (west, north, east, south) = (column > 0, row > 0, column + 1 < across, row + 1 < down)
  at((paper-width - width) / 2, (paper-height - height) / 2, box(width: width, height: height, {
    if west { at(-tab, 0mm, rotate(-90deg, reflow: true, strip(height, cut(number(column - 1, row))))) }
    if east { at(width, 0mm, rotate(90deg, reflow: true, glued(height, glue(number(column + 1, row))))) }
    let label = "地图 第 " + number(column, row) + "/" + str(across * down) + " 张"
    at(0mm, -tab, strip(width, label + if north { "　" + cut(number(column, row - 1)) }))
    if south { at(0mm, height, glued(width, glue(number(column, row + 1)))) }
    at(0mm, 0mm, field(rows))
    for (joined, y) in ((north, 0mm), (south, height)) {
      if joined { for n in range(wide) { joint((n + .5) * card-size.at(0), y) } }
    }
    for (joined, x) in ((west, 0mm), (east, width)) {
      if joined { for n in range(high) { joint(x, (n + .5) * card-size.at(1)) } }
    }
    for (x, dx) in ((0mm, -1), (width, 1)) {
      for (y, dy) in ((0mm, -1), (height, 1)) {
        at(x, y, line(start: (dx * 1mm, 0mm), end: (dx * tab, 0mm), stroke: .15mm + ink))
        at(x, y, line(start: (0mm, dy * 1mm), end: (0mm, dy * tab), stroke: .15mm + ink))
      }
    }
  }))
}

#for row in range(down) { for column in range(across) { page(sheet(column, row)) } }

#for (index, sheet) in data.tiles.enumerate(start: 1) {
  let (_, x, y) = sheet.tiles.first()
  page(width: data.tile-paper.at(0) * 1mm, height: data.tile-paper.at(1) * 1mm, {
    for (given, x, y) in sheet.tiles {
      at(x * 1mm, y * 1mm, if data.turned { rotate(90deg, reflow: true, cell(given)) } else { cell(given) })
    }
    crop-marks(sheet.marks, haloed: true)
    caption(x * 1mm, y * 1mm, 0mm, index, data.tiles.len(), "地形块：沿十字裁开，地形改变时盖在格子上")
  })
}
