// The strip that asks: who asks, why, what declining does, and the buttons that answer.

import { button, primary } from "../common/controls.js";
import { h } from "../common/dom.js";
import { entry } from "../common/edition.js";
import { about, prose, sectionOf } from "../common/words.js";
import { arrangementButton } from "./arranging.js";
import {
  canCancel,
  cancel,
  chosenMover,
  confirmation,
  decline,
  draftedMove,
  focusedOptions,
  isAnswering,
  optionsSoFar,
  pick,
  thingOf,
} from "./choosing.js";
import { skillOption } from "./hand.js";
import { skip } from "./playback.js";
import { showsMap } from "./scene.js";
import { send } from "./socket.js";
import { currentPrompt, ownPiece, pieceOf, table } from "./store.js";

// A skill is started from these, and its button is not yet the last word.
const STARTING = ["PLAY", "STRATEGY"];

export function promptStrip() {
  const prompt = currentPrompt();
  if (!prompt) return waiting();
  const props = {
    "aria-label": "提示",
    "aria-busy": isAnswering(),
    "data-question": prompt.question,
    "data-prompt": prompt.id,
  };
  return h(
    "section.prompt.asking",
    props,
    h(".words", { "aria-live": "polite" }, headline(prompt), reasons(prompt), reminders(prompt)),
    h(
      ".answers",
      h(".options", plainOptions(prompt), habits(prompt)),
      h(".verdict", verdict(prompt)),
    ),
  );
}

function waiting() {
  const { waiting: waited, result, failure } = table.state;
  const latest = table.log.at(-1)?.text ?? "";
  const text = table.isBehind
    ? latest
    : (result?.text ?? (failure ? "对局中止了" : (waited?.text ?? "结算中")));
  const isOpenEnded = !table.isBehind && !result && !failure;
  return h(
    "section.prompt",
    h(".words", h("p.status", { class: { ongoing: isOpenEnded } }, prose(text))),
    table.isBehind && h(".answers", button("快进", skip, { class: { quiet: true } })),
  );
}

function headline({ asker, text, count, arrange }) {
  const section = asker && sectionOf(asker.name, asker.kind === "card" ? "cards" : "skills");
  return h(
    "p.headline",
    asker && h("span.asker", section ? about(section, asker.name) : {}, asker.text),
    h("b", prose(text)),
    count && !arrange && h("span.count", counted(count)),
  );
}

function counted({ least, most, picked }) {
  if (most === null) return `已选 ${picked}`;
  return `已选 ${picked} / ${least === most ? most : `${least}～${most}`}`;
}

function reasons(prompt) {
  const refusal = !prompt.arrange && prompt.options.find((option) => option.declines);
  return h(
    "p.reasons",
    prompt.why && h("span.why", prose(prompt.why)),
    hint(prompt) && h("span.hint", hint(prompt)),
    refusal &&
      prompt.declining &&
      h("span.declining", h("i", refusal.label), prose(prompt.declining)),
  );
}

function hint(prompt) {
  const { options, arrange, idle } = prompt;
  if (idle) return "稍后自动跳过";
  if (arrange) return "拖动排序，或先点一张牌，再点它要去的位置";
  if (draftedMove() && confirmation(prompt)) return "再点一次那一格，也是确定";
  if (!options.some(({ act }) => act === "MOVE" || act === "PLACE")) return "";
  return chosenMover()
    ? `点一个亮着的格子，让${pieceOf(chosenMover()).label}过去`
    : "先点一名武将，再点格子";
}

function reminders(prompt) {
  const reminder = (name) => {
    const section = sectionOf(name);
    const text = section && entry(section, name).text;
    return text && h("p.reminder", about(section, name), h("b", name), text);
  };
  return prompt.about.slice(0, 2).map(reminder);
}

/** Those that are nothing on the table. A fight is worth a button as well. */
function plainOptions(prompt) {
  if (prompt.arrange) return null;
  const isPlain = (option) => !option.declines && (!thingOf(option) || option.act === "FIGHT");
  // A skill has its own button by the hand, and the strip keeps its height.
  const hasOwnButton = (option) =>
    prompt.question === "PLAY" && !showsMap() && skillOption(ownPiece(), option.name) === option;
  const offered = prompt.options.filter((option) => isPlain(option) && !hasOwnButton(option));
  const one = (option) => {
    const isStart = STARTING.includes(prompt.question);
    const section = option.name && sectionOf(option.name);
    const props = {
      key: option.id,
      class: { option: true },
      ...(section && about(section, option.name)),
    };
    return button(option.label, () => (isStart ? pick(option) : pick(option, true)), props);
  };
  return [...focusedOptions(), ...offered].map(one);
}

/** Answers that hold for later questions too. */
function habits({ question, options, draft, idle, about: names }) {
  if (draft.length > 0) return null;
  const { skills, mutes } = table.state.preferences;
  const small = (label, title, act) => button(label, act, { title, class: { quiet: true } });
  const offered = skills.filter(({ name }) => options.some((option) => option.name === name));
  const prefer = (value) => () => send("prefer", { skill: offered[0].name, value });
  const isAskedFor = ({ name, on }) =>
    !on && (options.some((one) => one.card?.name === name) || (idle && names.includes(name)));
  const mute = ({ name }) =>
    small(`本回合不出${name}`, "", () => send("mute", { card: name, on: true }));
  return [
    question === "SKILL" &&
      offered.length === 1 && [
        small("总是", "发动，以后也不再问", prefer("always")),
        small("从不", "不发动，以后也不再问", prefer("never")),
      ],
    question === "ANSWER" && mutes.filter(isAskedFor).map(mute),
  ];
}

/** The second half of a double click was meant for the button that stood here before. */
function declineOnce({ detail }) {
  if (detail !== 2) decline();
}

function verdict(prompt) {
  const back = canCancel() && button("取消", cancel, { key: "cancel" });
  if (prompt.arrange) return [arrangementButton(prompt), back];
  const confirm = confirmation(prompt);
  const refusal = confirm !== decline && prompt.options.find((option) => option.declines);
  const isPicking = optionsSoFar().some((option) => option.act !== "FIGHT" && thingOf(option));
  return [
    refusal && back,
    (confirm || isPicking) &&
      primary("确定", confirm, { key: "confirm", disabled: !confirm, class: { confirm: true } }),
    refusal
      ? button(refusal.label, declineOnce, { key: prompt.id, class: { decline: true } })
      : back,
  ];
}
