// Orders cards for the top and the bottom of the deck, by dragging or by two taps.

import { primary } from "../common/controls.js";
import { h } from "../common/dom.js";
import { cardButton } from "../common/faces.js";
import { answer } from "./choosing.js";

const ROWS = { top: "牌堆顶", bottom: "牌堆底" };
// In pixels. A press that moves less is a tap.
const SLIP = 8;

let order = null;
let held = null;
let drag = null;

function orderFor(prompt) {
  if (order?.prompt !== prompt.id) {
    const ids = prompt.options.filter((option) => option.card).map((option) => option.id);
    order = {
      prompt: prompt.id,
      top: [],
      bottom: [],
      [prompt.arrange.top ? "top" : "bottom"]: ids,
    };
    held = drag = null;
  }
  return order;
}

export function arrangementButton(prompt) {
  const { top, bottom } = orderFor(prompt);
  return primary("确定", () => answer("arrange", { top, bottom }), { class: { confirm: true } });
}

export function arrangement(prompt) {
  const rows = Object.keys(ROWS).filter((row) => prompt.arrange[row]);
  const card = (row) => (id, index) => {
    const isDragged = drag?.id === id && drag.hasMoved;
    const props = {
      key: id,
      class: { picked: id === held, dragged: isDragged },
      style: { translate: isDragged ? `${drag.x}px ${drag.y}px` : null },
      "data-option": id,
      onclick: (event) => tap(event, row, index),
      onpointerdown: (event) => grab(event, id),
      onpointermove: pull,
      onpointerup: drop,
      onpointercancel: () => (drag = null),
    };
    return cardButton(
      prompt.options.find((one) => one.id === id).card,
      props,
      h("span.ordinal", index + 1),
    );
  };
  const row = (name) =>
    h(
      "section.arranged",
      {
        "data-row": name,
        "aria-label": ROWS[name],
        onclick: () => held && put(held, name, Infinity),
      },
      h("h3", ROWS[name], h("small", name === "top" ? "左边的先摸到" : "右边的在最底下")),
      h(
        ".cards",
        orderFor(prompt)[name].map(card(name)),
        h("button.slot", { disabled: !held }, "放这里"),
      ),
    );
  return rows.map(row);
}

function put(id, row, index) {
  for (const name of Object.keys(ROWS)) order[name] = order[name].filter((other) => other !== id);
  order[row].splice(index, 0, id);
  held = null;
}

function tap(event, row, index) {
  event.stopPropagation();
  const id = order[row][index];
  // Letting go of a dragged card may click it too.
  if (drag?.hasMoved) drag = null;
  else if (held && held !== id) put(held, row, index);
  else held = held ? null : id;
}

function grab(event, id) {
  if (event.button !== 0) return;
  event.currentTarget.setPointerCapture(event.pointerId);
  drag = { id, fromX: event.clientX, fromY: event.clientY, x: 0, y: 0, hasMoved: false };
}

function pull({ clientX, clientY }) {
  if (!drag?.id) return;
  [drag.x, drag.y] = [clientX - drag.fromX, clientY - drag.fromY];
  drag.hasMoved ||= Math.hypot(drag.x, drag.y) > SLIP;
}

function drop({ clientX, clientY, currentTarget }) {
  if (!drag?.id) return;
  const { id, hasMoved } = drag;
  drag = { id: null, hasMoved };
  const row = document.elementsFromPoint(clientX, clientY).find((one) => one.matches(".arranged"));
  if (!hasMoved || !row) return;
  const isBefore = (element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    return clientY > bottom || (clientY >= top && clientX > x + width / 2);
  };
  const others = [...row.querySelectorAll(".card")].filter((one) => one !== currentTarget);
  put(id, row.dataset.row, others.filter(isBefore).length);
}
