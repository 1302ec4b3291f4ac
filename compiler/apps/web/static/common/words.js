// How cards are written, and running text in which names can be looked up.

import { h } from "./dom.js";
import { entry } from "./edition.js";

// The selector after each sign keeps phones from drawing it as an emoji.
const SIGNS = { 黑桃: "♠\ufe0e", 红桃: "♥\ufe0e", 梅花: "♣\ufe0e", 方块: "♦\ufe0e" };
const LETTERS = { 1: "A", 11: "J", 12: "Q", 13: "K" };
const BRACKETED = /(【[^【】]+】|〖[^〖〗]+〗)/;
const PRINTED = /^(.+?) ?(黑桃|红桃|梅花|方块)(10|[2-9AJQK])?$/;

export function rankLetter(rank) {
  return LETTERS[rank] ?? rank ?? "";
}

export function cardLabel(card) {
  return card.name ? `${card.name} ${card.suit ?? ""}${rankLetter(card.rank)}`.trim() : "暗牌";
}

/** A card's suit and rank, in its colour. */
export function pips({ suit, rank }) {
  const red = suit === "红桃" || suit === "方块";
  return suit && h("span.pips", { class: { red } }, h("span", SIGNS[suit]), rankLetter(rank));
}

/** Marks an element as standing for something that has a text. See inspecting.js. */
export function about(section, name) {
  return name ? { "data-about": `${section}:${name}` } : {};
}

export function sectionOf(name, first = "skills") {
  const sections = [first, "skills", "cards", "map_rules", "terrains", "roles", "generals"];
  return sections.find((section) => entry(section, name));
}

export function prose(text) {
  return text.split(BRACKETED).map((part, index) => (index % 2 ? term(part) : part));
}

function term(bracketed) {
  const inside = bracketed.slice(1, -1);
  const [, name, suit, rank] = (!entry("cards", inside) && PRINTED.exec(inside)) || [null, inside];
  const section = sectionOf(name, bracketed[0] === "【" ? "cards" : "skills");
  if (!section) return bracketed;
  const parts = [bracketed[0], name, pips({ suit, rank }), bracketed.at(-1)];
  return h("span.term", about(section, name), parts);
}
