// The map as it is printed, with all that stands and lies on it.

import { h } from "../common/dom.js";
import { edition, entry, picture, sideOf, tint } from "../common/edition.js";
import { image, portrait } from "../common/faces.js";
import { about } from "../common/words.js";
import { asksFor, choice, draftedMove, moveTo } from "./choosing.js";
import { table } from "./store.js";

/** One's own side is the near one. A hot seat keeps the map still. */
export function nearSide() {
  const { holds } = table.state;
  return holds.length === 1 ? holds[0] : 0;
}

function rows() {
  const printed = edition.catalogue.map;
  return nearSide() === 0 ? printed : printed.map((row) => [...row].reverse()).reverse();
}

/** A cell as it is now. */
export function cellOf(id) {
  const { patches, durability, closed, tokens } = table.state.view.map;
  const patch = patches.find(({ cell }) => cell === id);
  return {
    ...(patch ?? edition.catalogue.map.flat().find(({ cell }) => cell === id)),
    isChanged: Boolean(patch),
    isClosed: closed.includes(id),
    durability: durability[id],
    tokens: tokens.filter(({ cell }) => cell === id),
  };
}

export function board() {
  const grid = rows();
  const style = { "--columns": grid[0].length, "--rows": grid.length };
  const cells = grid.flat().map(({ cell }) => cell);
  return h(
    ".board-room",
    h(
      ".board",
      { style, role: "group", "aria-label": "地图" },
      cells.map(cell),
      standing(cells, grid[0].length),
    ),
  );
}

function cell(id) {
  const { terrain, side, isChanged, isClosed, durability, tokens } = cellOf(id);
  const known = entry("terrains", terrain);
  const tile =
    picture("tiles", side === null ? terrain : `${terrain} ${side}`) ?? picture("tiles", terrain);
  const cost = moveTo(id)?.cost;
  const props = {
    key: id,
    style: tint(known?.colours),
    "aria-label": `${id} ${terrain}`,
    "data-cell": id,
    ...about("cells", id),
    ...choice(`cell:${id}`, { closed: isClosed }),
  };
  return h(
    "button.cell",
    props,
    h(
      "span.ground",
      { "aria-hidden": true },
      h("b", known?.symbol),
      side !== null && sideOf(side).name,
      terrain,
    ),
    image(isChanged ? tile : picture("cells", id)),
    h("span.coordinate", { class: { changed: isChanged } }, id, isChanged && " 已改变"),
    durability !== undefined &&
      h("span.shield.walls", { title: "耐久值", class: { spent: durability === 0 } }, durability),
    isClosed && h("span.barred", "不能通行"),
    h("span.tokens", tokenChips(tokens)),
    Number.isInteger(cost) && h("span.cost", cost ? `${cost} 点` : "免费"),
  );
}

export function tokenChips(tokens) {
  const heaps = new Map();
  for (const token of tokens) {
    const key = JSON.stringify([token.side, token.name, token.face_down]);
    heaps.set(key, { ...token, count: (heaps.get(key)?.count ?? 0) + 1 });
  }
  const chip = ({ side, name, face_down: isDown, count }) =>
    h(
      "span.token",
      { style: tint(sideOf(side).colours), class: { down: isDown } },
      name ?? "？",
      count > 1 && `×${count}`,
    );
  return [...heaps.values()].map(chip);
}

/** They lie over the cells and not in them, so that a move is a slide. */
function standing(cells, columns) {
  const move = draftedMove();
  const placeOf = (piece) => (piece.id === move?.piece ? move.cell : piece.cell);
  const pieces = table.state.view.pieces.filter((piece) => piece.alive && placeOf(piece));
  const one = (piece) => {
    const index = cells.indexOf(placeOf(piece));
    const mates = pieces.filter((other) => placeOf(other) === placeOf(piece));
    const shift = (mates.indexOf(piece) - (mates.length - 1) / 2) / mates.length / 2;
    const style = { "--x": (index % columns) + shift, "--y": Math.floor(index / columns) + shift };
    // A click on a piece that is no option itself is meant for the cell under it.
    const isOption = choice(`piece:${piece.id}`).onclick && piece.id !== move?.piece;
    const isOverOption = !isOption && choice(`cell:${placeOf(piece)}`).onclick;
    const classes = { planned: piece.id === move?.piece, through: isOverOption };
    return h(".standing", { key: piece.id, style, class: classes }, counter(piece));
  };
  // Moving an element in the document would cut its slide short.
  return pieces.sort((a, b) => a.id.localeCompare(b.id)).map(one);
}

/** A general, as it stands on the map or waits beside it. */
export function counter(piece) {
  const classes = {
    lord: piece.lord,
    down: !piece.face_up,
    fighting: piece.fighting,
    dead: !piece.alive,
  };
  const props = {
    style: tint(sideOf(piece.side).colours),
    "aria-label": `${sideOf(piece.side).name} ${piece.label}`,
    "data-piece": piece.id,
    ...about("pieces", piece.id),
    ...choice(`piece:${piece.id}`, classes),
  };
  if (!asksFor("piece")) delete props.class.dim;
  return h(
    "button.counter",
    props,
    portrait(piece.name),
    piece.lord && h("span.crown", "主"),
    !piece.face_up && piece.name && h("span.veil", { title: "暗置" }, "暗"),
    h("span.name", piece.name ?? "暗将"),
  );
}
