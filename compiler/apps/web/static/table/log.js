// The game's log. Its column is reversed in CSS, so it stays at the end unless scrolled away.

import { button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { edition } from "../common/edition.js";
import { prose } from "../common/words.js";
import { table } from "./store.js";

const PAGE = 150;

let reach = PAGE;
// A line is described once, so drawing skips it from then on.
let described = new WeakMap();
let describedWith = null;

export function log() {
  if (describedWith !== edition.catalogue)
    [described, describedWith] = [new WeakMap(), edition.catalogue];
  const first = Math.max(0, table.log.length - reach);
  const line = (one, index) => {
    if (!described.has(one))
      described.set(one, h(`p.level-${one.level}`, { key: first + index }, prose(one.text)));
    return described.get(one);
  };
  const earlier =
    first > 0 && button("更早的记录", () => (reach += 4 * PAGE), { class: { quiet: true } });
  return h(
    ".log",
    { tabindex: 0, "aria-label": "记录" },
    h("div", earlier, table.log.slice(first).map(line)),
  );
}
