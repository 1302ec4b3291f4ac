// All that this seat knows of a piece or a cell, for looking it up.

import { segments } from "../common/controls.js";
import { article, details, generalFacts, sheet, skillArticles } from "../common/details.js";
import { h } from "../common/dom.js";
import { edition, entry, sideOf } from "../common/edition.js";
import { back, cardButton, generalFace } from "../common/faces.js";
import { describe } from "../common/inspecting.js";
import { about } from "../common/words.js";
import { cellOf } from "./map.js";
import { habitControl } from "./menus.js";
import { habitOf, isPlaying, pieceOf, skillsOf, table } from "./store.js";
import { ZONES } from "./tray.js";

export function describeTable() {
  describe("skills", (name) =>
    table.state &&
    isPlaying() &&
    habitOf(name) && [details("skills", name), h(".row.control", "是否发动", habitControl(name))]);
  describe("pieces", (id) => table.state && pieceOf(id) && pieceSheet(pieceOf(id)));
  describe("cells", (id) => table.state?.view.map && cellSheet(cellOf(id)));
}

function facts(title, ...words) {
  return h("p.facts", h("b", title), words.filter(Boolean).join(" · "));
}

function pieceSheet(piece) {
  const general = entry("generals", piece.name);
  const zone = (title, cards) =>
    cards.length > 0 &&
    h(
      "section.zone-cards",
      h("h3", title),
      h(
        ".cards",
        cards.map((card) => cardButton(card)),
      ),
    );
  const standing = [
    !piece.alive && "阵亡",
    piece.fighting && `体力 ${piece.hp ?? "？"}/${piece.max_hp ?? "？"} · 手牌 ${piece.hand_size}`,
    piece.shield > 0 && `护甲 ${piece.shield}`,
    piece.distance > 0 && `距离 ${piece.distance}`,
    !piece.face_up && "暗置",
    piece.flipped && "翻面",
    piece.chained && "连环",
    ...Object.entries(piece.marks).map(([name, count]) => `“${name}”${count} 枚`),
    ...piece.abolished.map((name) => `${name}已废除`),
  ];
  return sheet(
    general ? generalFace(piece.name) : back("general"),
    general?.colours,
    facts(piece.label, general && generalFacts(piece.name)),
    standing.some(Boolean) && facts("现在", ...standing),
    guess(piece),
    !general && table.state.view.map && openPicks(piece.side),
    skillArticles(skillsOf(piece)),
    piece.equipment.map((card) => article("cards", card.name)),
    piece.delayed.map((card) => article("cards", card.name)),
    piece.piles.map(({ name, cards }) => zone(name, cards)),
    zone(ZONES.hand, piece.hand),
    article("roles", piece.role),
  );
}

/** Generals are picked in the open, so these are what a face-down one may be. */
export function openPicks(side) {
  const names = table.state.view.map.picks[side];
  const chip = (name) => h("span.chip", about("generals", name), name);
  return names.length > 0 && h("p.open-picks", h("small", "开局挑了"), names.map(chip));
}

function guess({ id, role }) {
  const { mode, roles } = edition.catalogue;
  if (!mode || role) return null;
  const hidden = [...new Set(mode.seats)].filter((name) => !roles[name].open);
  const choices = [["", "未知"], ...hidden.map((name) => [name, name])];
  const note = (name) => table.guesses.set(id, name);
  return h(
    ".row.control",
    "我猜是",
    segments("我猜是", choices, table.guesses.get(id) ?? "", note),
  );
}

function cellSheet({ cell, terrain, side, isChanged, isClosed, durability, tokens }) {
  const token = (one) =>
    h(
      "p",
      `${sideOf(one.side).name}${one.face_down ? "暗置" : ""}的${one.name ? `“${one.name}”` : ""}标记`,
    );
  return sheet(
    null,
    entry("terrains", terrain)?.colours,
    facts(
      cell,
      side !== null && sideOf(side).name,
      durability !== undefined && `耐久值 ${durability}`,
      isChanged && "地形已改变",
      isClosed && "不能通行",
    ),
    article("terrains", terrain),
    tokens.map(token),
  );
}
