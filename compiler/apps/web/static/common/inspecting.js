// Shows the text of whatever has `data-about`: while a mouse rests on it, and in a dialog on a
// long press, a right click, the ? key, or a click that has nothing else to do.

import { details } from "./details.js";
import { openDialog } from "./dialogs.js";
import { h, redraw } from "./dom.js";

const LONG_PRESS = 450;
const HOVER = 350;
const SLIP = 10;

const describers = new Map();
let hovered = null;

/** Adds a section that is not in the catalogue, such as the pieces in play. */
export function describe(section, view) {
  describers.set(section, view);
}

function view(subject) {
  const [, section, name] = /^(.*?):(.*)$/s.exec(subject);
  return describers.get(section)?.(name) || details(section, name);
}

export function inspect(subject) {
  if (view(subject)) openDialog("说明", () => view(subject));
}

export function hoverPanel() {
  const shown = hovered && view(hovered);
  return shown && h(".hover.paper", { "aria-hidden": true }, shown);
}

function subjectOf(target) {
  return target.closest?.("[data-about]")?.dataset.about ?? null;
}

export function watchForInspection() {
  watchHovering();
  watchPresses();
  // By the time that a click has bubbled, its handler may have redrawn the element.
  const onClick = ({ target, pointerType }) => {
    // A click on the hand that comes too early should not put a dialog in the way.
    if (pointerType === "mouse" && target.closest(".hand")) return;
    const element = target.closest("[data-about]");
    if (element && !target.closest("button")?.onclick) inspect(element.dataset.about);
  };
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("keydown", ({ key, target }) => {
    if ((key === "?" || key === "？") && subjectOf(target)) inspect(subjectOf(target));
  });
}

function watchHovering() {
  let timer;
  const show = (subject) => {
    if (subject === hovered) return;
    hovered = subject;
    redraw();
  };
  document.addEventListener("pointerover", ({ pointerType, target }) => {
    clearTimeout(timer);
    const subject = pointerType === "mouse" && !target.closest("dialog") ? subjectOf(target) : null;
    timer = setTimeout(() => show(subject), subject && !hovered ? HOVER : HOVER / 4);
  });
}

function watchPresses() {
  let press = null;
  let hasOpened = false;
  const release = () => {
    clearTimeout(press?.timer);
    press = null;
  };
  const open = (subject) => {
    release();
    if (!hasOpened) inspect(subject);
    hasOpened = true;
  };
  document.addEventListener("pointerdown", ({ pointerType, target, clientX, clientY }) => {
    release();
    hasOpened = false;
    const subject = subjectOf(target);
    if (!subject || pointerType === "mouse") return;
    press = { clientX, clientY, timer: setTimeout(() => open(subject), LONG_PRESS) };
  });
  document.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) > SLIP) release();
  });
  document.addEventListener("pointerup", release);
  document.addEventListener("pointercancel", release);
  document.addEventListener("keydown", () => (hasOpened = false));
  document.addEventListener("contextmenu", (event) => {
    const subject = subjectOf(event.target);
    if (subject || hasOpened) event.preventDefault();
    if (subject) open(subject);
  });
  // Lifting the finger after a long press is not a click.
  const swallow = (event) => hasOpened && event.stopPropagation();
  window.addEventListener("click", swallow, { capture: true });
}
