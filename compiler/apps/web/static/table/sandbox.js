// The host's sandbox: sets hands, 体力 and the top of the deck.

import { attempt } from "../common/api.js";
import { button, primary } from "../common/controls.js";
import { closeDialog, openDialog } from "../common/dialogs.js";
import { h } from "../common/dom.js";
import { cardButton } from "../common/faces.js";
import { toast } from "../common/toasts.js";
import { cardLabel, pips } from "../common/words.js";
import { table } from "./store.js";

export function gameAddress(part) {
  return `/api/games/${table.room.game}/${part}`;
}

export async function openSandbox() {
  const before = await attempt("GET", gameAddress("sandbox"));
  if (!before) return;
  if (before.why_not) {
    toast(before.why_not);
    return;
  }
  const wish = structuredClone(before);
  const apply = async () => {
    if (await attempt("POST", gameAddress("sandbox"), changes(before, wish))) closeDialog();
  };
  const view = () => [
    h("p.note", "点一张牌就拿掉它。加进来的牌不会从别人手里取。"),
    wish.pieces.map((piece) => pieceRow(piece, before.cards)),
    h(
      "section.sandbox-row",
      { "aria-label": "牌堆顶" },
      h("header", h("h3", "牌堆顶"), h("small", "左边的先摸到")),
      cardList(wish.top, before.cards, true),
    ),
    h(".row.end.sticky", button("取消", closeDialog), primary("摆好了", apply)),
  ];
  openDialog("沙盒", view, { wide: true });
}

/** Only what was changed is sent, so the rest stays as it is. */
function changes(before, wish) {
  const changed = (old, now, fields) =>
    Object.fromEntries(
      fields
        .filter((one) => JSON.stringify(old[one]) !== JSON.stringify(now[one]))
        .map((one) => [one, now[one]]),
    );
  const pieces = wish.pieces.map((piece, n) => ({
    id: piece.id,
    ...changed(before.pieces[n], piece, ["hp", "hand"]),
  }));
  return {
    pieces: pieces.filter((one) => Object.keys(one).length > 1),
    ...changed(before, wish, ["top"]),
  };
}

function pieceRow(piece, all) {
  const step = (sign, label, by, isAllowed) =>
    button(sign, () => (piece.hp += by), { "aria-label": label, disabled: !isAllowed });
  return h(
    "section.sandbox-row",
    { "aria-label": piece.title },
    h(
      "header",
      h("h3", piece.title),
      h(
        ".stepper",
        step("−", "减少体力", -1, piece.hp > 1),
        h("output", `体力 ${piece.hp}/${piece.max_hp}`),
        step("+", "增加体力", 1, piece.hp < piece.max_hp),
      ),
      piece.hand.length > 0 &&
        button("清空手牌", () => (piece.hand = []), { class: { quiet: true } }),
    ),
    piece.fighting && cardList(piece.hand, all, false),
  );
}

function cardList(cards, all, addsInFront) {
  const face = (card, index) =>
    cardButton(card, { key: index, onclick: () => cards.splice(index, 1) });
  const add = (card) => cards.splice(addsInFront ? 0 : cards.length, 0, card);
  const adder = h("button.slot", { onclick: () => chooseCard(all, add) }, "加一张");
  return h(".cards", addsInFront && adder, cards.map(face), !addsInFront && adder);
}

function chooseCard(all, add) {
  const take = (card) => () => {
    add(card);
    closeDialog();
  };
  const kind = (name) => {
    const copies = new Map(
      all.filter((card) => card.name === name && card.suit).map((card) => [cardLabel(card), card]),
    );
    const copy = ([label, card]) =>
      h("button.chip", { "aria-label": label, onclick: take(card) }, pips(card));
    return h("li", button(name, take({ name })), h(".copies", [...copies].map(copy)));
  };
  const names = [...new Set(all.map((card) => card.name))];
  openDialog(
    "加一张牌",
    () => [h("p.note", "点牌名任取一张，或者点花色和点数。"), h("ul.kinds", names.map(kind))],
    { wide: true },
  );
}
