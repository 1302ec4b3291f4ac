// Turns clicks on things into answers. A thing is "card:ID", "piece:ID", "cell:ID" or "general:NAME".
// The server keeps the draft and says what may come next, so nothing here knows a rule.

import { redraw } from "../common/dom.js";
import { entry } from "../common/edition.js";
import { send } from "./socket.js";
import { currentPrompt, settings } from "./store.js";

// An idle question takes about as long as a real one would.
const [LEAST_PAUSE, PAUSE_SPREAD] = [900, 2200];

// The prompts that led to the present draft, so that an earlier pick can be changed in one click.
let trail = [];
// The id of the prompt that has been answered, and whether that answer may have been final.
let sent = null;
// Clicks made before the reply to the last one came.
let early = [];
// The piece that is to move, and a thing that stands for several options.
let mover = null;
let focus = null;

function isMove({ act }) {
  return act === "MOVE" || act === "PLACE";
}

export function thingOf(option) {
  if (option.declines || option.act === "SKILL") return null;
  if (option.cell) return `cell:${option.cell}`;
  if (option.card) return `card:${option.card.id}`;
  if (option.act === "PICK" && entry("generals", option.name)) return `general:${option.name}`;
  const isPiece = option.piece && !option.name && ["PICK", "FIGHT"].includes(option.act);
  return isPiece ? `piece:${option.piece}` : null;
}

/** Call when the prompt may have changed. */
export function takePrompt() {
  const prompt = currentPrompt();
  if (prompt && prompt.id === trail.at(-1)?.id) return;
  const goesOn = prompt && sent && !sent.isFinal;
  trail = goesOn || prompt?.draft.length ? trail.filter((one) => leadsTo(one, prompt)) : [];
  if (!goesOn) early = [];
  sent = focus = null;
  if (!prompt) return;
  trail.push(prompt);
  const movers = new Set(trail[0].options.filter(isMove).map((option) => option.piece));
  if (movers.size > 0 && !movers.has(mover)) mover = movers.size === 1 ? [...movers][0] : null;
  if (prompt.idle)
    setTimeout(() => declineIdle(prompt), LEAST_PAUSE + Math.random() * PAUSE_SPREAD);
  while (early.length > 0 && !sent) click(early.shift());
}

function leadsTo(earlier, { draft }) {
  return (
    earlier.draft.length < draft.length &&
    earlier.draft.every((one, n) => one.label === draft[n].label)
  );
}

function declineIdle(prompt) {
  if (currentPrompt()?.id === prompt.id) decline();
  redraw();
}

/** It was refused, or may have been lost with the connection. */
export function forgetAnswer() {
  sent = null;
  early = [];
}

export function isAnswering() {
  return sent !== null;
}

export function answer(type, fields = {}) {
  const prompt = currentPrompt();
  if (!prompt || sent || !send(type, { prompt: prompt.id, ...fields })) return;
  sent = { isFinal: fields.sure || type === "confirm" || type === "arrange" };
}

export function pick(option, sure = settings.quick) {
  answer("pick", { options: [option.id], sure });
}

export function decline() {
  const option = currentPrompt()?.options.find((one) => one.declines);
  if (option) pick(option, true);
}

/** What 确定 does: it plays the draft, or stops where more cards or steps could be added. */
export function confirmation({ question, count, options }) {
  if (question === "CONFIRM") return () => answer("confirm");
  const isEnough = count?.picked > 0 || (question === "CELL" && draftedMove());
  return isEnough && options.some((option) => option.declines) ? decline : null;
}

export function canCancel() {
  return Boolean(focus || currentPrompt()?.draft.length);
}

export function cancel() {
  if (focus) focus = null;
  else if (canCancel()) answer("cancel");
  else mover = null;
}

function optionsFor(thing, prompt) {
  return prompt.options.filter(
    (one) => thingOf(one) === thing && (!isMove(one) || one.piece === mover),
  );
}

function canMove(thing, prompt) {
  return prompt.options.some((one) => isMove(one) && `piece:${one.piece}` === thing);
}

function isOffered(thing, prompt) {
  return optionsFor(thing, prompt).length > 0 || canMove(thing, prompt);
}

/** The options of a thing that was clicked and can be used in several ways. */
export function focusedOptions() {
  return focus ? optionsFor(focus, currentPrompt()) : [];
}

/** The piece that is about to move, while moving is on offer. */
export function chosenMover() {
  return currentPrompt() && trail.some((one) => canMove(`piece:${mover}`, one)) ? mover : null;
}

export function moveTo(cell) {
  const prompt = currentPrompt();
  return prompt && optionsFor(`cell:${cell}`, prompt).find(isMove);
}

/** The piece that the draft moves, and the cell that it has got to. */
export function draftedMove() {
  const draft = currentPrompt()?.draft ?? [];
  const move = draft.find(isMove);
  return move && { piece: move.piece, cell: draft.findLast((one) => one.cell).cell };
}

/** What has been on offer at any step of the present draft, and what it holds. */
export function optionsSoFar() {
  const prompt = currentPrompt();
  return prompt ? [...trail.flatMap((one) => one.options), ...prompt.options, ...prompt.draft] : [];
}

export function click(thing) {
  const prompt = currentPrompt();
  if (!prompt) return;
  if (sent) {
    early.push(thing);
    return;
  }
  const options = optionsFor(thing, prompt);
  const index = prompt.draft.findLastIndex((one) => thingOf(one) === thing);
  const step = trail.findLast((one) => isOffered(thing, one));
  if (options.length === 1) pick(options[0]);
  else if (options.length > 1) focus = focus === thing ? null : thing;
  else if (canMove(thing, prompt)) mover = thing.slice("piece:".length);
  else if (index >= 0 && confirmsItself(thing, prompt)) confirmation(prompt)();
  else if (index >= 0) takeBack(index);
  else if (step) {
    takeBack(step.draft.length);
    if (sent) early.unshift(thing);
  }
}

/** A second click on a general, or on where a move ends, confirms it. On a card, it puts it back. */
function confirmsItself(thing, prompt) {
  const isLast = thingOf(prompt.draft.at(-1)) === thing;
  const isOneClick = thing.startsWith("general:") || (draftedMove() && thing.startsWith("cell:"));
  return isLast && isOneClick && confirmation(prompt);
}

/** Without its card or skill, nothing else in a draft means anything. */
function takeBack(index) {
  const isHead = index === 0 && currentPrompt().draft[0].act !== "PICK";
  if (isHead) answer("cancel");
  else answer("unpick", { index });
}

/** The props of whatever stands for a thing: how it looks, and what a click on it does. */
export function choice(thing, classes = {}) {
  const prompt = currentPrompt();
  if (!prompt) return { class: classes };
  const isDrafted = prompt.draft.some((one) => thingOf(one) === thing);
  const picked = isDrafted || thing === focus || thing === `piece:${chosenMover()}`;
  const lit = isOffered(thing, prompt);
  const isClickable = lit || picked || trail.some((one) => isOffered(thing, one));
  return {
    class: { ...classes, lit: lit && !picked, picked, dim: !isClickable },
    "aria-pressed": isClickable ? picked : null,
    onclick: isClickable ? () => click(thing) : null,
  };
}

export function asksFor(kind) {
  return optionsSoFar().some((option) => thingOf(option)?.startsWith(`${kind}:`));
}
