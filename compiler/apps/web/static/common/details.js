// The text and rulings of anything in the catalogue.

import { h } from "./dom.js";
import { entry, tint } from "./edition.js";
import { cardFace, generalFace } from "./faces.js";
import { prose } from "./words.js";

/** One skill, card, terrain, role or rule. */
export function article(section, name) {
  const known = entry(section, name);
  if (!known) return null;
  const range = known.range && `攻击范围 ${known.range}`;
  const tags = [known.category, range, known.paper && "只印不玩"].filter(Boolean);
  return h(
    "article.text",
    { style: tint(known.colours) },
    h(
      "h3",
      h("span.name", name),
      tags.map((tag) => h("span.tag", tag)),
    ),
    known.text && h("p", prose(known.text)),
    known.rulings.map((ruling) => h("p.ruling", h("b", "裁定"), prose(ruling))),
    skillArticles(known.skills ?? []),
  );
}

export function skillArticles(names) {
  return names.map((name) => article("skills", name));
}

export function generalFacts(name) {
  const { factions, hp, max_hp: most, shield, gender, title } = entry("generals", name);
  const life = `体力 ${hp}${most > hp ? `/${most}` : ""}`;
  return [title, factions.join("/"), gender, life, shield && `护甲 ${shield}`]
    .filter(Boolean)
    .join(" · ");
}

/** A face beside its texts. */
export function sheet(face, colours, ...texts) {
  return h(".details", { style: tint(colours) }, face && h(".shown", face), h(".texts", texts));
}

export function details(section, name) {
  const known = entry(section, name);
  if (!known) return null;
  if (section === "generals") {
    const facts = h("p.facts", h("b", name), generalFacts(name));
    return sheet(generalFace(name), known.colours, facts, skillArticles(known.skills));
  }
  return sheet(section === "cards" && cardFace({ name }), known.colours, article(section, name));
}
