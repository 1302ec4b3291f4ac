// Cards and generals as they are printed. Beneath each picture is a plain face, which shows
// until the picture is drawn, or when the host has no font to draw it with.

import { h } from "./dom.js";
import { entry, picture, tint } from "./edition.js";
import { about, cardLabel, pips } from "./words.js";

const MOST_BEADS = 6;

export function image(address) {
  const onerror = (event) => (event.target.hidden = true);
  return address && h("img", { key: address, src: address, alt: "", draggable: "false", onerror });
}

export function back(kind) {
  return h("span.face.back", { class: { [kind]: true } }, image(picture("backs", kind)));
}

export function cardFace(card) {
  if (!card.name) return back("card");
  const known = entry("cards", card.name);
  // A card that stands for another has a suit and rank that were never printed with this name.
  const exact = picture("cards", `${card.name} ${card.suit} ${card.rank}`);
  const address = exact ?? picture("cards", card.name);
  const pennant = h(
    "span.pennant",
    { class: { over: !exact && card.suit } },
    pips(card),
    h("span.upright", card.name),
  );
  return h(
    "span.face",
    { style: tint(known?.colours) },
    pennant,
    plainText(known?.text),
    image(address),
  );
}

/** A card that can be looked up, and clicked if `props` says how. */
export function cardButton(card, props = {}, ...extras) {
  const named = { key: card.id, "aria-label": cardLabel(card), ...about("cards", card.name) };
  return h("button.card", { ...named, ...props }, cardFace(card), extras);
}

export function generalFace(name) {
  const known = entry("generals", name);
  const banner = h("span.pennant.banner", h("span.upright", name));
  const facts = known && `${known.factions.join("/")} ${known.hp} 体力\n${known.skills.join(" ")}`;
  return h(
    "span.face",
    { style: tint(known?.colours) },
    banner,
    plainText(facts),
    image(picture("generals", name)),
  );
}

function plainText(text) {
  return h("span.plain", { "aria-hidden": true }, text);
}

/** A general's art, or the back of its card if it has no `name`. */
export function portrait(name) {
  if (!name)
    return h(
      "span.portrait.unknown",
      h("span.initial", { "aria-hidden": true }, "将"),
      image(picture("backs", "general")),
    );
  const initial = h("span.initial", { "aria-hidden": true }, [...name][0]);
  const style = tint(entry("generals", name)?.colours);
  return h("span.portrait", { style }, initial, image(picture("portraits", name)));
}

export function beads(hp, most) {
  if (hp === null) return null;
  const level = { low: hp <= 1 && hp < most, hurt: hp > 1 && hp * 2 <= most };
  const props = { class: level, role: "img", "aria-label": `体力 ${hp}/${most}` };
  if (most > MOST_BEADS || hp < 0)
    return h("span.beads", props, h("i.full"), h("b", `${hp}/${most}`));
  const bead = (_, index) => h("i", { class: { full: index < hp } });
  return h("span.beads", props, Array.from({ length: most }, bead));
}
