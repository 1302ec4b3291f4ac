// What each side has beside the map: action points, generals on standby, and victories in reach.

import { h } from "../common/dom.js";
import { sideOf, tint } from "../common/edition.js";
import { about } from "../common/words.js";
import { openPicks } from "./describing.js";
import { skillChips } from "./hand.js";
import { board, counter, nearSide } from "./map.js";
import { tags } from "./seat.js";
import { isAway, playerName, table } from "./store.js";

const MOST_PIPS = 6;

export function campaign() {
  return h(".campaign", board(), camp(nearSide(), "near"), camp(1 - nearSide(), "far"));
}

function camp(side, where) {
  const { view, seats } = table.state;
  const isMover = view.map.mover === side;
  const owed = view.map.owed[side];
  const pieces = view.pieces.filter((piece) => piece.side === side);
  const hold = ({ name, held, turns }) =>
    h("span.chip.hold", about("map_rules", name), `${name} ${held}/${turns}`);
  return h(
    `section.camp.${where}`,
    {
      style: tint(sideOf(side).colours),
      class: { moving: isMover },
      "aria-label": sideOf(side).name,
    },
    h(
      "header",
      h("h2", sideOf(side).name),
      h(
        "span.player",
        { class: { away: isAway(seats[side]) } },
        playerName(seats[side]),
        isAway(seats[side]) && "（离线）",
      ),
      isMover && points(view.map.points),
      Boolean(owed) && h("span.chip", `下回合行动点 ${owed > 0 ? "+" : ""}${owed}`),
      view.map.holds.filter((one) => one.side === side).map(hold),
    ),
    h("ul", pieces.map(member)),
    (pieces.length === 0 || pieces.some((piece) => !piece.name)) && openPicks(side),
  );
}

function points(count) {
  const pips =
    count > 0 && count <= MOST_PIPS ? Array.from({ length: count }, () => h("i")) : h("b", count);
  return h("span.points", { role: "img", "aria-label": `${count} 个行动点` }, "行动点", pips);
}

function member(piece) {
  const place = piece.alive ? (piece.cell ?? "待命") : "阵亡";
  return h(
    "li",
    { key: piece.id, class: { afield: piece.alive && piece.cell } },
    counter(piece),
    h(
      ".about",
      h("p", h("b", piece.label), h("small", place)),
      h(".skills", skillChips(piece), tags(piece)),
    ),
  );
}
