// Bots act faster than anyone can follow. States are queued, and shown one happening at a time.

import { closeAllDialogs } from "../common/dialogs.js";
import { redraw } from "../common/dom.js";
import { toast } from "../common/toasts.js";
import { forgetAnswer, takePrompt } from "./choosing.js";
import { animate, clearEffects } from "./effects.js";
import { settings, table } from "./store.js";

// How long each kind holds the table at the usual pace, in milliseconds.
const BEATS = {
  use: 750,
  play: 650,
  skill: 650,
  event: 1500,
  judge: 950,
  compare: 1100,
  show: 1100,
  damage: 600,
  lose_hp: 550,
  recover: 450,
  dying: 500,
  death: 1200,
  countered: 350,
  draw: 220,
  gain: 380,
  discard: 420,
  turn: 380,
  strategic_turn: 650,
  move: 480,
  place: 480,
  reveal: 500,
  fight: 1000,
  retreat: 900,
};
// One knows what one has just done oneself.
const OWN_SHARE = 0.5;
const LAID_OUT = new Set(["use", "play", "discard", "show", "judge", "compare", "event"]);
const MOST_LAID_OUT = 5;
const HAND = ["hand", "hand_size"];
const HEALTH = ["hp", "max_hp", "shield"];
// What a happening has changed in its piece. The rest follows with the state's own view.
const CHANGES = {
  use: HAND,
  play: HAND,
  draw: HAND,
  gain: HAND,
  discard: [...HAND, "equipment"],
  damage: HEALTH,
  lose_hp: HEALTH,
  recover: HEALTH,
  death: ["role"],
  reveal: ["name", "label", "face_up", "skills", ...HEALTH],
};
// Skills that set each other off without end are not worth sitting through.
const LONGEST_STORY = 60;

const queue = [];
let isRunning = false;
let isSkipping = false;
let wake = () => {};
let laid = 0;

export function enqueue(state) {
  table.seq = state.seq;
  queue.push(state);
  if (state.fresh) {
    forgetAnswer();
    skip();
  }
  if (!isRunning) run();
}

/** Shows all that is queued at once. */
export function skip() {
  isSkipping = true;
  wake();
}

async function run() {
  isRunning = true;
  try {
    while (queue.length > 0) await show(queue.shift());
  } finally {
    isRunning = isSkipping = table.isBehind = false;
    takePrompt();
    redraw();
  }
}

function isHurried() {
  return isSkipping || settings.pace === 0 || document.hidden;
}

async function show(state) {
  const lines = [...state.log.lines];
  table.log.length = Math.min(table.log.length, state.log.from);
  const isSameEyes = table.state?.seat === state.seat;
  if (state.fresh || !table.state) {
    clearEffects();
    table.played = state.view.processing.map((card) => ({ key: ++laid, cards: [card] }));
  } else {
    for (const happening of state.happenings) {
      const told = lines.findIndex((line) => line.text === happening.text);
      table.log.push(...lines.splice(0, told + 1));
      layOut(happening);
      if (isHurried() || state.happenings.length > LONGEST_STORY) continue;
      table.isBehind = true;
      if (isSameEyes) advance(happening, state.view);
      await perform(happening, state);
    }
  }
  table.log.push(...lines);
  // What one person was shown is not for the next, in a hot seat.
  if (state.curtain && !table.state?.curtain) hideSecrets();
  table.state = state;
  state.notices.forEach((notice) => toast(notice));
  redraw();
}

function hideSecrets() {
  table.guesses.clear();
  table.played = table.played.filter(({ kind }) => kind !== "show");
  closeAllDialogs();
  clearEffects();
}

function layOut(happening) {
  const { kind, cards = [], name } = happening;
  if (["turn", "fight", "strategic_turn"].includes(kind)) {
    const shows = table.played.filter((one) => one.kind === "show");
    table.clearedAway = [...table.state.view.shown, ...shows.flatMap((one) => one.cards)];
    table.played = [];
  } else if (kind === "show") table.clearedAway = [];
  if (kind === "countered") {
    const victim = table.played.findLast(
      (one) => one.cards[0].name === cards[0]?.name && !one.isCountered,
    );
    // A card with several targets is countered for one at a time.
    if (victim && !(victim.targets?.length > 1)) victim.isCountered = true;
  }
  const shown = kind === "event" ? [{ name }] : cards;
  if (!LAID_OUT.has(kind) || shown.length === 0) return;
  table.played = [...table.played, { ...happening, key: ++laid, cards: shown }].slice(
    -MOST_LAID_OUT,
  );
}

/** Brings the view on the screen as far as this happening. */
function advance({ kind, who, cell, side, amount }, final) {
  const { view } = table.state;
  const [piece, later] = [view, final].map(({ pieces }) => pieces.find(({ id }) => id === who));
  // One that has since left a fight on the map has lost its cards, and has its 体力 back.
  const hasLeft = view.map && piece?.fighting && !later?.fighting;
  if (piece && later && !hasLeft)
    for (const field of CHANGES[kind] ?? []) piece[field] = later[field];
  if (hasLeft && ["damage", "lose_hp"].includes(kind) && !later) piece.hp -= amount;
  if (piece && kind === "death") piece.alive = false;
  if (piece && cell) piece.cell = cell;
  if (kind === "strategic_turn" && view.map) {
    Object.assign(view, { fighters: [], current: null, map: { ...view.map, mover: side } });
  }
  if (kind === "turn") {
    // A fight's first turn is where the table changes from the map to the fight.
    if (view.fighters.length === 0) table.state.view = structuredClone(final);
    Object.assign(table.state.view, { current: who, phase: null });
  }
}

async function perform(happening, state) {
  redraw();
  // Effects are placed by where things have been drawn.
  await null;
  const isOwn = state.view.pieces.some(
    ({ id, seat }) => id === happening.who && seat === state.seat,
  );
  const isRoutine =
    isOwn && ["use", "play", "skill", "move", "place", "discard"].includes(happening.kind);
  const beat = (BEATS[happening.kind] ?? 0) * settings.pace;
  animate(happening, beat);
  // The last one can finish while the player thinks, unless the scene is about to change.
  const isSameScene = state.view.fighters.length === table.state.view.fighters.length;
  const isLast = queue.length === 0 && happening === state.happenings.at(-1);
  if (beat === 0 || (isLast && state.prompt && isSameScene)) return;
  await new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, isRoutine ? beat * OWN_SHARE : beat);
  });
}
