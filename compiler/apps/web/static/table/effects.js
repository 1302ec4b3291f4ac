// Short animations over the table. They are decoration: the log and the view say all of it too.

import { edition, picture } from "../common/edition.js";

const LEAST_LIFE = 650;
const MOST_FLYING = 4;
const NATURES = { 火焰: "fire", 雷电: "thunder" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function clearEffects() {
  document.getElementById("effects").replaceChildren();
}

export function animate({ kind, who, targets = [], cards = [], name, amount, side, text }, beat) {
  const life = Math.max(LEAST_LIFE, beat * 1.5);
  const at = spot(who);
  const say = (style, words) => at && add(`word ${style}`, at, life, words);
  const proclaim = (words) =>
    add("proclamation", middle(document.querySelector(".stage")), life, words);
  const point = () => targets.forEach((target) => arrow(at, spot(target), life));
  const hurt = () => {
    say(`number ${NATURES[name] ?? "harm"}`, `−${amount}`);
    shake(who);
  };
  const deal = (from) => cards.slice(0, MOST_FLYING).forEach((_, n) => fly(from, at, life, n));
  const effects = {
    use: point,
    skill: () => say("skill", name),
    damage: hurt,
    lose_hp: hurt,
    recover: () => say("number heal", `+${amount}`),
    dying: () => say("alarm", "濒死"),
    death: () => proclaim(text),
    reveal: () => say("skill", "明置"),
    retreat: () => proclaim(text),
    event: () => proclaim(`随机事件 · ${name}`),
    draw: () => deal(middle(document.querySelector(".deck"))),
    gain: () => deal(middle(document.querySelector(".middle"))),
    strategic_turn: () => proclaim(`${edition.catalogue?.sides[side].name ?? ""}的战略回合`),
    fight: () => [point(), proclaim("遭遇战")],
  };
  effects[kind]?.();
}

function elementOf(id) {
  return id && document.querySelector(`.stage [data-piece="${CSS.escape(id)}"]`);
}

function spot(id) {
  return middle(elementOf(id));
}

function middle(element) {
  const box = element?.getBoundingClientRect();
  return box?.width ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : null;
}

function add(className, at, life, words = "", variables = {}) {
  if (!at) return;
  const element = Object.assign(document.createElement("div"), { className, textContent: words });
  const style = { left: `${at.x}px`, top: `${at.y}px`, "--life": `${life}ms`, ...variables };
  for (const [name, value] of Object.entries(style)) element.style.setProperty(name, value);
  document.getElementById("effects").append(element);
  setTimeout(() => element.remove(), life);
}

function arrow(from, to, life) {
  if (!from || !to || (from.x === to.x && from.y === to.y)) return;
  const [x, y] = [to.x - from.x, to.y - from.y];
  add("arrow", from, life, "", {
    "--length": `${Math.hypot(x, y)}px`,
    rotate: `${Math.atan2(y, x)}rad`,
  });
}

function fly(from, to, life, order) {
  if (!from || !to || calm.matches) return;
  const back = picture("backs", "card");
  add("flying", from, life, "", {
    "--x": `${to.x - from.x}px`,
    "--y": `${to.y - from.y}px`,
    "--order": order,
    "background-image": back ? `url("${back}")` : "",
  });
}

function shake(id) {
  if (calm.matches) return;
  const frames = [0, -7, 6, -4, 2, 0].map((x, n) => ({
    transform: `translateX(${x}px)`,
    filter: `brightness(${n === 1 ? 1.7 : 1})`,
  }));
  elementOf(id)?.animate(frames, 380);
}
