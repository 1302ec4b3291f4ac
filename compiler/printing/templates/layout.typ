// A face is laid out at 63×88 mm or more in one direction, then scaled to the card.
#import "style.typ": *

#let zoom = calc.min(card-size.at(0) / 63mm, card-size.at(1) / 88mm)
#let (W, H) = card-size.map(side => side / zoom)
// From the card's edge to its frame and to what the frame holds, and the frame's foot.
#let (margin, inner, foot) = (2.2mm, 3.5mm, 6.6mm)
#let inside = W - 2 * inner
#let picture-height = 50mm
#let text-width = inside - 4mm
#let padding = (top: 3.4mm, bottom: 1.4mm)
#let least-panel = H - foot - inner - picture-height
#let most-panel = H - foot - inner - 31mm
#let (largest, comfortable, smallest) = (8.5pt, 7.5pt, 6pt / zoom)

#let wording(face, size, tint) = block(width: text-width, {
  set text(size: size)
  for entry in face.paragraphs { paragraph(entry, tint) }
  if face.paragraphs == () and face.layout == "general" { align(center, text(fill: tint.main, "没有技能")) }
  let traits = face.at("traits", default: ())
  if traits != () { align(right, text(size: .86em, fill: tint.main, "特征：" + traits.join("、"))) }
})

// Text shrinks a little, then takes room from the picture, then shrinks to the floor.
// Past the floor it goes on shrinking, for a preview's sake, but no longer `fits`.
#let fitted(face) = {
  let plain = (main: ink, dark: ink, pale: ink)
  let needed(size) = measure(wording(face, size, plain)).height + padding.top + padding.bottom
  let size = calc.max(largest, smallest)
  while size > calc.max(comfortable, smallest) + .05pt and needed(size) > least-panel { size -= .25pt }
  let fits = true
  while size > .3pt and needed(size) > most-panel {
    fits = fits and size - .1pt > smallest - .01pt
    size = if fits { size - .1pt } else { size * .92 }
  }
  (size: size, panel: calc.max(least-panel, calc.min(needed(size), most-panel)), fits: fits)
}
