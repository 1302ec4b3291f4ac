// The controls of a replay, in the prompt's place.

import { button, dropdown, primary } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { prose } from "../common/words.js";
import { skip } from "./playback.js";
import { send } from "./socket.js";
import { settings, table } from "./store.js";

const TICK = 140;

// The step that was last asked for. Quick clicks count from it, and not from the one on show.
let wanted = null;
let timer = null;

export function goTo(step, seat = table.state.replay?.seat ?? null) {
  if (send("replay", { step, seat })) wanted = step;
}

export function stepBy(count) {
  const { step } = table.state.replay;
  pause();
  if (table.isBehind) skip();
  goTo(Math.max(0, Math.min(lastStep(), (wanted ?? step) + count)));
}

function lastStep() {
  return table.state.replay.steps - 1;
}

function pause() {
  clearInterval(timer);
  timer = null;
}

function play() {
  if (table.state.replay.step === lastStep()) goTo(0);
  timer = setInterval(tick, TICK * Math.max(settings.pace, 0.5));
}

function tick() {
  const { replay } = table.state;
  const isThere = replay && !table.isBehind && replay.step === (wanted ?? replay.step);
  if (!replay || table.connection !== "open" || (isThere && replay.step === lastStep())) pause();
  else if (isThere) goTo(replay.step + 1);
  redraw();
}

export function replayStrip() {
  const { replay, seats, result, failure } = table.state;
  const { step, marks, seat } = replay;
  const last = lastStep();
  const jump = (to) => {
    pause();
    goTo(to);
  };
  const before = marks.findLast((mark) => mark.step < step)?.step ?? 0;
  const after = marks.find((mark) => mark.step > step)?.step ?? last;
  const control = (sign, label, act, disabled) =>
    button(sign, act, { "aria-label": label, title: label, disabled });
  const eyes = [[null, "全亮"], ...seats.map((one) => [one.seat, `${one.title}所见`])];
  const slider = {
    type: "range",
    min: 0,
    max: last,
    "aria-label": "进度",
    value: String(wanted ?? step),
    oninput: ({ target }) => jump(Number(target.value)),
  };
  const end = step === last && (failure?.text ?? result?.text);
  return h(
    "section.prompt.replay",
    { "data-step": step, "aria-label": "回放" },
    h(
      ".words",
      h("p.status", prose(end || (table.log.at(-1)?.text ?? "开局"))),
      h(".row", h("input", slider), h("output", `${step} / ${last}`)),
    ),
    h(
      ".answers",
      control("«", "上一回合", () => jump(before), step === 0),
      control("‹", "上一步", () => stepBy(-1), step === 0),
      primary(timer ? "暂停" : "播放", timer ? pause : play),
      control("›", "下一步", () => stepBy(1), step === last),
      control("»", "下一回合", () => jump(after), step === last),
      dropdown("视角", eyes, seat, (to) => goTo(step, to)),
      !table.room.replay && button("退出", () => jump(null)),
    ),
  );
}
