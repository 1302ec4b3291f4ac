// One's own place in a fight: the hand, the skills and the seat.

import { h } from "../common/dom.js";
import { back, cardButton } from "../common/faces.js";
import { about } from "../common/words.js";
import { cancel, choice, optionsSoFar, pick } from "./choosing.js";
import { seat } from "./seat.js";
import { currentPrompt, habitOf, ownPiece, skillsOf, table } from "./store.js";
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

function invokes(piece, name) {
  return (option) => option.act === "SKILL" && option.name === name && option.piece === piece.id;
}

/** The option that a click on this skill's button picks, if just one is meant. */
export function skillOption(piece, name) {
  const options = skillsOf(piece).includes(name)
    ? currentPrompt()?.options.filter(invokes(piece, name))
    : null;
  return options?.length === 1 ? options[0] : null;
}

export function skillChips(piece) {
  const chip = (name) => {
    const option = skillOption(piece, name);
    const picked = currentPrompt()?.draft.some(invokes(piece, name));
    const habit = piece.seat === table.state.seat && HABITS[habitOf(name)];
    const props = {
      class: { lit: option, picked },
      onclick: option ? () => pick(option) : picked && cancel,
      ...about("skills", name),
    };
    return h("button.skill-chip", props, name, habit && h("small", habit));
  };
  return skillsOf(piece).map(chip);
}
