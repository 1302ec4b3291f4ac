// A stack of modal dialogs. Each is a view, so it stays current while the game goes on.

import { h, mount, redraw } from "./dom.js";

let stack = [];
let opened = 0;

export function openDialog(title, view, { wide = false } = {}) {
  stack.push({ key: ++opened, title, view, wide });
  redraw();
}

/** Closes the top one. Closing it natively gives the focus back to what opened it. */
export function closeDialog() {
  document.querySelector("#dialogs dialog:last-child")?.close();
  stack.pop();
  redraw();
}

export function closeAllDialogs() {
  stack = [];
  redraw();
}

export function hasDialog() {
  return stack.length > 0;
}

export function mountDialogs(container) {
  mount(container, () => stack.map(dialog));
}

function dialog(one) {
  const props = {
    key: one.key,
    class: { wide: one.wide },
    "aria-label": one.title,
    created: (element) => element.showModal(),
    onclose: () => (stack = stack.filter((other) => other !== one)),
    onclick: (event) => event.target === event.currentTarget && closeDialog(),
  };
  const close = h("button.close", { "aria-label": "关闭", onclick: closeDialog }, "×");
  return h("dialog.paper", props, h("header", h("h2", one.title), close), h(".body", one.view()));
}
