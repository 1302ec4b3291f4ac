// Keys for what is done most.

import { hasDialog } from "../common/dialogs.js";
import { redraw } from "../common/dom.js";
import { cancel, decline } from "./choosing.js";
import { skip } from "./playback.js";
import { stepBy } from "./replay.js";
import { table } from "./store.js";

export function watchKeys() {
  document.addEventListener("keydown", (event) => {
    const isTaken =
      event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select");
    const act = table.state && !isTaken && !hasDialog() && actionOf(event);
    if (!act) return;
    event.preventDefault();
    act();
    redraw();
  });
}

function actionOf({ key, target, repeat }) {
  const press = (selector) => {
    const element = document.querySelector(selector);
    return (
      element &&
      (() => {
        element.focus();
        element.click();
      })
    );
  };
  if (table.state.replay) return { ArrowLeft: () => stepBy(-1), ArrowRight: () => stepBy(1) }[key];
  // A key that is held down must not answer the next question too.
  if (repeat) return null;
  if (/^[1-9]$/.test(key)) return press(`.hand .held:nth-child(${key}) button[aria-pressed]`);
  // On a button that says what it does, Enter does that.
  if (key === "Enter") return !target.closest(".button") && press(".confirm:enabled");
  return { escape: cancel, e: decline, f: skip }[key.toLowerCase()];
}
