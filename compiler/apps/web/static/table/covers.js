// What covers the table: the hot seat's curtain, the result, and a failure.

import { attempt } from "../common/api.js";
import { button, primary } from "../common/controls.js";
import { h } from "../common/dom.js";
import { entry, tint } from "../common/edition.js";
import { portrait } from "../common/faces.js";
import { about } from "../common/words.js";
import { enter, entering } from "../lobby/entering.js";
import { goTo } from "./replay.js";
import { send } from "./socket.js";
import { playerName, table } from "./store.js";

// The state whose result or failure was put aside, to look at the table.
let dismissed = null;

export function cover() {
  const { curtain, result, failure, replay } = table.state;
  if (table.isBehind || replay) return null;
  if (curtain) return curtainCover(curtain);
  if (!result && !failure) dismissed = null;
  else if (!dismissed) return failure ? failureCover(failure) : resultCover(result);
  return null;
}

export function resultButton() {
  return dismissed && !table.state.replay && primary("结果", () => (dismissed = null));
}

export function undo() {
  send("undo", { seq: table.seq });
}

function curtainCover({ seat, title }) {
  const name = table.state.seats[seat].name;
  return h(
    ".cover.curtain",
    h("span.seal", "换"),
    h("h2", `请把设备交给${name ? `${name}（${title}）` : title}`),
    h("p", "其他人请先别看。"),
    primary(`我是${name || title}，继续`, () => send("uncover", { seat }), {
      created: (element) => element.focus(),
    }),
  );
}

function ending(style, again, ...content) {
  const lobby = table.room.game && h("a.button", { href: "/lobby" }, "回大厅");
  const look = button("看牌桌", () => (dismissed = table.state));
  const back = table.state.undo.can && button("悔棋", undo);
  return h(
    ".cover",
    h(
      `section.paper.ending.${style}`,
      content,
      h(
        ".row",
        again,
        button("看回放", () => goTo(0)),
        look,
        back,
        lobby,
      ),
    ),
  );
}

function resultCover({ text, won, reason, seed, turns, seats }) {
  const verdict = won === null ? "终" : won ? "胜" : "败";
  return ending(
    won === false ? "lost" : "won",
    table.room.game && primary("再来一局", playAgain, { disabled: entering.busy }),
    h("span.seal", verdict),
    h("h2", text),
    h("p.note", [reason, `共 ${turns} 个回合`, `种子 ${seed}`].filter(Boolean).join(" · ")),
    h("ul", seats.map(outcome)),
  );
}

/** The same people and bots, with a new deal. */
async function playAgain() {
  const game = await attempt("GET", `/api/games/${table.room.game}`);
  if (!game) return;
  const seat = ({ name, bot, stand_in: isStandIn }) =>
    bot && !isStandIn ? { player: bot } : { player: "human", name };
  const { mode, devices, sandbox } = game;
  await enter("/api/games", { mode, devices, sandbox, seats: table.state.seats.map(seat) });
}

function outcome({ seat, title, role, generals, won }) {
  const general = (name) => h("span.general", about("generals", name), portrait(name), name);
  return h(
    "li",
    { class: { won } },
    h(".who", h("b", title), h("small", playerName(table.state.seats[seat]))),
    role && h("span.badge", { style: tint(entry("roles", role)?.colours) }, role),
    h(".generals", generals.map(general)),
    h("span.verdict", won ? "胜" : ""),
  );
}

function failureCover({ text, place }) {
  return ending(
    "failed",
    null,
    h("h2", "这一局出错了"),
    place && h("p", "出错的地方：", h("code", place)),
    h("pre.source", text),
    h("p.note", "别的牌桌不受影响，存档也还在。改好文件并保存，房主就可以换用新版继续。"),
  );
}
