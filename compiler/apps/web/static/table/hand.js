// One's own place in a fight: the hand, the skills and the seat.

import { h } from "../common/dom.js";
import { entry } from "../common/edition.js";
import { back, cardButton } from "../common/faces.js";
import { about } from "../common/words.js";
import { choice, optionsSoFar, pick } from "./choosing.js";
import { seat } from "./seat.js";
import { currentPrompt, ownPiece, table } from "./store.js";
import { ZONES } from "./tray.js";

const HABITS = { always: "总是", never: "从不" };

export function ownPlace() {
  const piece = ownPiece();
  return piece && h(".own", seat(piece), h(".skills", skillChips(piece)), hand(piece));
}

function hand(piece) {
  const offered = new Set(optionsSoFar().map((option) => option.card?.id));
  const face = (card, label) =>
    h(
      ".held",
      { key: card.id },
      cardButton(card, choice(`card:${card.id}`), label && h("span.zone", label)),
    );
  // Cards that lie elsewhere join the hand while they can be picked.
  const joined = (cards, label) =>
    cards.filter(({ id }) => offered.has(id)).map((card) => face(card, label));
  const unseen = Math.max(0, piece.hand_size - piece.hand.length);
  return h(
    ".hand",
    { role: "group", "aria-label": "手牌" },
    piece.hand.map((card) => face(card)),
    Array.from({ length: unseen }, () => h(".held", h("span.card", back("card")))),
    joined(piece.equipment, ZONES.equipment),
    joined(piece.delayed, ZONES.delayed),
    piece.piles.map(({ name, cards }) => joined(cards, name)),
  );
}

export function skillChips(piece) {
  const prompt = currentPrompt();
  const names =
    piece.skills.length > 0 ? piece.skills : (entry("generals", piece.name)?.skills ?? []);
  const chip = (name) => {
    const isIt = (option) =>
      option.act === "SKILL" && option.name === name && option.piece === piece.id;
    const options = prompt?.options.filter(isIt) ?? [];
    const habit =
      piece.seat === table.state.seat &&
      table.state.preferences.skills.find((one) => one.name === name);
    const props = {
      class: { lit: options.length > 0, picked: prompt?.draft.some(isIt) },
      onclick: options.length === 1 ? () => pick(options[0]) : null,
      ...about("skills", name),
    };
    return h(
      "button.skill-chip",
      props,
      name,
      HABITS[habit?.value] && h("small", HABITS[habit.value]),
    );
  };
  return names.map(chip);
}
