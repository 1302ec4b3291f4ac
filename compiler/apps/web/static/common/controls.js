// The form controls that the lobby and the table share. Choices are [value, label] pairs.

import { h } from "./dom.js";

export function button(label, onclick, props = {}) {
  return h("button.button", { onclick, ...props }, label);
}

export function primary(label, onclick, props = {}) {
  return h("button.button.primary", { onclick, ...props }, label);
}

export function segments(name, choices, chosen, choose) {
  const segment = ([value, label]) =>
    h("button", { "aria-pressed": value === chosen, onclick: () => choose(value) }, label);
  return h(".segments", { role: "group", "aria-label": name }, choices.map(segment));
}

export function dropdown(name, choices, chosen, choose) {
  const props = {
    "aria-label": name,
    value: String(choices.findIndex(([value]) => value === chosen)),
    onchange: (event) => choose(choices[event.target.value][0]),
  };
  const options = choices.map(([, label], index) => h("option", { value: String(index) }, label));
  return h("select", props, options);
}

/** Edits `owner[field]`. */
export function textbox(name, owner, field, props = {}) {
  const oninput = (event) => (owner[field] = event.target.value);
  const plain = { "aria-label": name, placeholder: name, autocomplete: "off" };
  return h("input", { ...plain, value: owner[field], oninput, ...props });
}

export function checkbox(label, checked, choose) {
  const onchange = (event) => choose(event.target.checked);
  return h("label.check", h("input", { type: "checkbox", checked, onchange }), label);
}

export function field(label, ...controls) {
  return h(".field", h("span.label", label), h(".controls", controls));
}
