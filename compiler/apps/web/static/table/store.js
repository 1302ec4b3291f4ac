// What the table shows. `state` lags behind the server's while happenings are being played.

import { entry } from "../common/edition.js";
import { recall, remember } from "../common/memory.js";

export const table = {
  // "connecting", "open", "lost" or "gone".
  connection: "connecting",
  room: null,
  state: null,
  // The number of the newest state, shown or not.
  seq: 0,
  isBehind: false,
  log: [],
  // The cards and skills of this turn that lie in the middle, as happenings.
  played: [],
  // What was shown in an earlier turn, and no longer lies there.
  clearedAway: [],
  // The roles that this player suspects, by piece. They never leave the page.
  guesses: new Map(),
};

export const settings = recall("settings", { pace: 1, quick: false });

export function changeSetting(name, value) {
  settings[name] = value;
  remember("settings", settings);
}

/** Nothing is asked until all that led to the question has been shown. */
export function currentPrompt() {
  return table.isBehind ? null : (table.state?.prompt ?? null);
}

export function pieceOf(id) {
  return table.state.view.pieces.find((piece) => piece.id === id);
}

export function fighters() {
  return table.state.view.fighters.map(pieceOf).filter(Boolean);
}

/** Whether this browser speaks for a seat just now. */
export function isPlaying() {
  return table.state.seat !== null && !table.state.replay && !table.state.result;
}

/** The piece that sits at the bottom of a fight, with its hand spread out. */
export function ownPiece() {
  const { view, seat } = table.state;
  if (!view.map) return view.pieces.find((piece) => piece.seat === (seat ?? 0));
  const own = fighters().filter((piece) => piece.seat === (seat ?? 0));
  const withId = (id) => own.find((piece) => piece.id === id);
  return withId(currentPrompt()?.piece) ?? withId(view.current) ?? own[0];
}

/** A person's name if there is one, or else what plays the seat. */
export function playerName({ name, bot, stand_in: isStandIn }) {
  if (isStandIn) return `${name || "玩家"}（托管）`;
  return name || (bot ? "机器人" : "玩家");
}

export function isAway({ bot, online }) {
  return !bot && !online && !table.state.replay;
}

export function cardsOf(piece) {
  return [
    ...piece.hand,
    ...piece.equipment,
    ...piece.delayed,
    ...piece.piles.flatMap((pile) => pile.cards),
  ];
}

export function skillsOf({ skills, name }) {
  return skills.length > 0 ? skills : (entry("generals", name)?.skills ?? []);
}

/** "always", "never" or "ask", for a skill that this seat may decline. */
export function habitOf(skill) {
  return table.state.preferences.skills.find(({ name }) => name === skill)?.value;
}
