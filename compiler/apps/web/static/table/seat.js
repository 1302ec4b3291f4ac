// One piece in a fight: its portrait, and all that lies on and before it.

import { h } from "../common/dom.js";
import { entry, sideOf, tint } from "../common/edition.js";
import { beads, portrait } from "../common/faces.js";
import { about, pips } from "../common/words.js";
import { asksFor, choice } from "./choosing.js";
import { currentPrompt, isAway, playerName, table } from "./store.js";

export function seat(piece) {
  const { view, seats, waiting } = table.state;
  const player = seats[piece.seat];
  const isCurrent = view.current === piece.id;
  const classes = {
    current: isCurrent,
    dead: !piece.alive,
    flipped: piece.flipped,
    dying: piece.alive && piece.hp !== null && piece.hp < 1,
    awaited: !table.isBehind && !currentPrompt() && waiting?.seat === piece.seat,
  };
  const props = {
    "aria-label": piece.label,
    "data-piece": piece.id,
    ...about("pieces", piece.id),
    ...(asksFor("piece") ? choice(`piece:${piece.id}`, classes) : { class: classes }),
  };
  return h(
    ".seat",
    { key: piece.id, style: tint(entry("generals", piece.name)?.colours) },
    h(
      "span.player",
      { class: { away: isAway(player) } },
      view.map ? null : h("i", piece.place + 1),
      playerName(player),
      isAway(player) && "（离线）",
    ),
    h(
      "button.figure",
      props,
      portrait(piece.name),
      h("span.name", { style: { "--letters": [...piece.label].length } }, piece.label),
      badge(piece),
      piece.chained && h("span.chain", { role: "img", "aria-label": "连环" }),
      piece.distance > 0 && asksFor("piece") && h("span.distance", `距离 ${piece.distance}`),
      h("span.gear", piece.equipment.map(equipped)),
      h("span.vitals", beads(piece.hp, piece.max_hp), shield(piece), handSize(piece)),
      (!piece.alive || piece.flipped) && h("span.stamp", piece.alive ? "翻面" : "阵亡"),
      isCurrent && h("span.phase", view.phase ?? "回合中"),
    ),
    h(".tags", tags(piece)),
  );
}

function badge(piece) {
  if (table.state.view.map) {
    const { name, colours } = sideOf(piece.side);
    return h("span.badge", { style: tint(colours) }, piece.lord ? "主公" : name);
  }
  const role = piece.role ?? table.guesses.get(piece.id);
  const props = {
    style: tint(entry("roles", role)?.colours) ?? { "--main": "#111" },
    class: { unknown: !piece.role },
  };
  return h("span.badge", props, piece.role ?? `${role ? [...role][0] : ""}？`);
}

function equipped(card) {
  return h("span.equipped", about("cards", card.name), pips(card), h("span", card.name));
}

function shield(piece) {
  const durability = table.state.view.map?.durability[piece.cell];
  return [
    piece.shield > 0 && h("span.shield", { title: "护甲" }, piece.shield),
    durability > 0 && h("span.shield.walls", { title: "耐久值" }, durability),
  ];
}

function handSize({ hand_size: size }) {
  return h("span.hand-size", { role: "img", "aria-label": `${size} 张手牌` }, size);
}

export function tags(piece) {
  const tag = (style, text, subject = about("pieces", piece.id)) =>
    h(`span.chip.${style}`, subject, text);
  return [
    piece.delayed.map((card) => tag("delayed", card.name ?? "暗牌", about("cards", card.name))),
    Object.entries(piece.marks).map(([name, count]) => tag("mark", `${name} ${count}`)),
    piece.piles.map(({ name, cards }) => tag("pile", `${name} ${cards.length}`)),
    piece.abolished.map((name) => tag("abolished", name)),
  ];
}
