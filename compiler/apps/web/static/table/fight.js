// A fight: the others around the table, what has been played in the middle, and one's own place.

import { h } from "../common/dom.js";
import { back, cardButton } from "../common/faces.js";
import { openDiscards } from "./menus.js";
import { seat } from "./seat.js";
import { fighters, ownPiece, pieceOf, table } from "./store.js";

const VERBS = {
  play: "打出",
  discard: "弃置",
  show: "展示",
  judge: "判定",
  compare: "拼点",
  event: "触发",
};
// With fewer, all sit opposite.
const LEAST_AROUND = 3;

/** Play passes to the right, as at a real table. */
function others() {
  const { view } = table.state;
  const all = view.map ? fighters() : [...view.pieces].sort((a, b) => a.place - b.place);
  const own = all.indexOf(ownPiece());
  return [...all.slice(own + 1), ...all.slice(0, Math.max(own, 0))];
}

export function fight() {
  const seats = others().map(otherSeat);
  const isAround = seats.length >= LEAST_AROUND;
  const [right, left] = isAround ? [seats.shift(), seats.pop()] : [];
  return h(
    ".fight",
    { class: { crowded: isAround }, style: { "--opposite": seats.length } },
    h(".opposite", seats.reverse()),
    h(".flank.left", left),
    h(".flank.right", right),
    h(".middle", h(".played", table.played.map(played), shown())),
  );
}

/** An ally's hand lies open, as all do in a replay. */
function otherSeat(piece) {
  const open = piece.hand.map((card) => h(".held", cardButton(card)));
  return h(".place", { key: piece.id }, seat(piece), open.length > 0 && h(".open-hand", open));
}

function played({ key, kind, who, targets = [], cards, isCountered }) {
  const label = (id) => pieceOf(id)?.label ?? "";
  const aimed = targets.filter((id) => id !== who);
  const whom = aimed.length > 2 ? `${aimed.length} 人` : aimed.map(label).join("、");
  const deed = kind === "use" ? (whom ? `→ ${whom}` : "使用") : VERBS[kind];
  return h(
    "figure",
    { key, class: { countered: isCountered, spent: kind === "discard" } },
    h(
      ".cards",
      cards.map((card) => cardButton(card)),
    ),
    h("figcaption", h("span", label(who)), h("span", deed)),
  );
}

/** Cards that this seat has been shown, such as those turned up from the deck. */
function shown() {
  const isSame = (a, b) => a.name === b.name && a.suit === b.suit && a.rank === b.rank;
  const laid = table.played.flatMap((one) => one.cards);
  const { shown: seen, processing } = table.state.view;
  const elsewhere = [...processing, ...table.clearedAway];
  const all = [
    ...processing,
    ...seen.filter((card) => !elsewhere.some((other) => isSame(card, other))),
  ];
  const cards = table.isBehind
    ? []
    : all.filter((card) => !laid.some((other) => isSame(card, other)));
  return (
    cards.length > 0 &&
    h(
      "figure",
      { key: "shown" },
      h(
        ".cards",
        cards.map((card) => cardButton(card)),
      ),
      h("figcaption", "亮出的牌"),
    )
  );
}

export function piles() {
  const { deck, top_event: event, discard } = table.state.view;
  const top = discard.cards.at(-1);
  return h(
    ".piles",
    h(
      ".pile.deck",
      { class: { eventful: event } },
      event ? cardButton({ name: event }) : h("span.card", back("card")),
      h("span", event ? `事件在顶 ${deck}` : `牌堆 ${deck}`),
    ),
    h(
      ".pile",
      top
        ? cardButton(top, { onclick: openDiscards, "aria-label": "弃牌堆" })
        : h("span.card.empty"),
      h("span", `弃牌 ${discard.size}`),
    ),
  );
}
