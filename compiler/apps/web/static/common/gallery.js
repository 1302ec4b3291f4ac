// Generals to choose from. A long list can be narrowed by faction or searched.

import { segments, textbox } from "./controls.js";
import { h } from "./dom.js";
import { entry } from "./edition.js";
import { generalFace } from "./faces.js";
import { about } from "./words.js";

const FEW = 8;

export function newFilter() {
  return { faction: "", words: "" };
}

/** `propsOf(name)` says what clicking a general does. The designer's own come first. */
export function gallery(names, filter, propsOf) {
  const generals = names.map((name) => ({
    name,
    factions: [],
    skills: [],
    ...entry("generals", name),
  }));
  const few = names.length <= FEW;
  const shown = few ? generals : generals.filter((one) => fits(one, filter));
  shown.sort((a, b) => Boolean(b.own) - Boolean(a.own));
  const tile = ({ name }) => {
    const props = { key: name, "aria-label": name, ...about("generals", name), ...propsOf(name) };
    return h("button.card", props, generalFace(name));
  };
  return h(
    ".gallery",
    { class: { few } },
    !few && filters(generals, filter),
    h(".generals", shown.map(tile), shown.length === 0 && h("p.empty", "没有符合的武将。")),
  );
}

function filters(generals, filter) {
  const factions = [...new Set(generals.flatMap((one) => one.factions))];
  const choices = [["", "全部"], ...factions.map((faction) => [faction, faction])];
  return h(
    ".filters",
    segments("势力", choices, filter.faction, (faction) => (filter.faction = faction)),
    textbox("搜武将或技能", filter, "words", { type: "search" }),
  );
}

function fits({ name, factions, skills }, filter) {
  const texts = [name, ...skills, ...skills.map((skill) => entry("skills", skill)?.text ?? "")];
  const isFound = texts.some((text) => text.includes(filter.words.trim()));
  return isFound && (!filter.faction || factions.includes(filter.faction));
}
