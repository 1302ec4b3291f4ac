// What is to be chosen from but is not in front of the player: generals, and others' cards.

import { article, skillArticles } from "../common/details.js";
import { h } from "../common/dom.js";
import { entry, tint } from "../common/edition.js";
import { cardButton } from "../common/faces.js";
import { gallery, newFilter } from "../common/gallery.js";
import { about } from "../common/words.js";
import { arrangement } from "./arranging.js";
import { choice, optionsSoFar, thingOf } from "./choosing.js";
import { cardsOf, currentPrompt, fighters, ownPiece, pieceOf, table } from "./store.js";

export const ZONES = { hand: "手牌", equipment: "装备区", delayed: "判定区", pile: "武将牌上" };

let filter = newFilter();

function isGeneral(option) {
  return thingOf(option)?.startsWith("general:");
}

function isInTray(option) {
  if (isGeneral(option)) return true;
  if (!thingOf(option)?.startsWith("card:")) return false;
  const own = fighters().length > 0 && ownPiece();
  return !(own && cardsOf(own).some((card) => card.id === option.card.id));
}

export function isRecruiting() {
  return optionsSoFar().some(isGeneral);
}

export function tray() {
  const prompt = currentPrompt();
  if (prompt?.arrange) return h(".tray.paper", arrangement(prompt));
  const options = optionsSoFar().filter(isInTray);
  if (options.some(isGeneral)) return generals(prompt, options.filter(isGeneral));
  filter = newFilter();
  // Once a card has been taken from here, its targets must be in sight.
  const isPast = prompt?.options.some((option) => thingOf(option) && !option.card);
  return options.length > 0 && !isPast && h(".tray.paper", groups(options));
}

function groups(options) {
  const byTitle = new Map();
  for (const { card, piece, zone } of options) {
    const holder = pieceOf(piece)?.label;
    const title = holder && (zone || !card.name) ? `${holder}的${ZONES[zone] ?? "暗牌"}` : "";
    byTitle.set(title, (byTitle.get(title) ?? new Map()).set(card.id, card));
  }
  const face = (card) => cardButton(card, choice(`card:${card.id}`));
  const group = ([title, cards]) =>
    h("section", title && h("h3", title), h(".cards", [...cards.values()].map(face)));
  return [...byTitle].map(group);
}

function generals(prompt, options) {
  const chosen = prompt.draft.findLast(isGeneral)?.name;
  const general = entry("generals", chosen);
  const props = (name) => choice(`general:${name}`);
  return h(
    ".tray.paper.recruiting",
    picksSoFar(),
    gallery([...new Set(options.map((option) => option.name))], filter, props),
    h(
      ".preview",
      { style: tint(general?.colours) },
      general ? skillArticles(general.skills) : briefing(),
    ),
  );
}

function briefing() {
  return article("roles", ownPiece()?.role) ?? h("p.note", "点一名武将看技能，再点一次就选定。");
}

function picksSoFar() {
  const { view, seats, seat } = table.state;
  const named = (section, name) => h("span.chip", about(section, name), name);
  const line = (title, ...chips) => h("p", h("b", title), chips);
  if (view.map) {
    const side = (names, index) =>
      names.length > 0 &&
      line(
        seats[index].title,
        names.map((name) => named("generals", name)),
      );
    return h(".picks", view.map.picks.map(side));
  }
  const known = (piece) =>
    (piece.role || piece.name) &&
    line(
      piece.seat === seat ? "你" : seats[piece.seat].title,
      piece.role && named("roles", piece.role),
      piece.name && named("generals", piece.name),
    );
  return h(".picks", view.pieces.map(known));
}
