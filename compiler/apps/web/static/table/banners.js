// Lines across the top of the table, for what needs attention but does not stop the game.

import { button, primary } from "../common/controls.js";
import { h } from "../common/dom.js";
import { recordingBanner } from "./recording.js";
import { send } from "./socket.js";
import { isAway, playerName, table } from "./store.js";

export function banners() {
  const lost = table.connection === "lost" && banner("alarm", "连接断了，正在重连。对局不会丢。");
  const trouble = table.room.trouble && banner("alarm", table.room.trouble);
  return h(
    ".banners",
    { role: "status" },
    lost,
    trouble,
    consent(),
    update(),
    absence(),
    standIn(),
    recordingBanner(),
  );
}

function banner(style, text, ...buttons) {
  return h(`.banner.${style}`, h("p", text), buttons);
}

function nameOf(seat) {
  const player = table.state.seats[seat];
  return player.name || player.title;
}

function consent() {
  const { request } = table.state.undo;
  const reply = (agree) => () => send("consent", { agree });
  if (!request) return null;
  if (request.mine)
    return banner("undo", "已请求悔棋，等其他人同意。", button("撤回", reply(false)));
  const buttons = request.answer && [primary("同意", reply(true)), button("不同意", reply(false))];
  return banner("undo", `${nameOf(request.seat)}想悔棋。`, buttons);
}

function update() {
  if (!table.state.update) return null;
  const { changes, warning } = table.state.update;
  const go = () => send("update", warning ? { force: true } : {});
  const text = `文件改了${changes ? `：${changes}` : ""}。${warning ?? ""}`;
  return banner("update", text, primary(warning ? "仍然换用" : "换用新版继续", go));
}

function absence() {
  const { waiting, seats, host } = table.state;
  const player = seats[waiting?.seat];
  if (!player || !isAway(player)) return null;
  const give = host && button("交给机器人", () => send("bot", { seat: player.seat, bot: "smart" }));
  return banner("absence", `在等${nameOf(player.seat)}，对方不在线。`, give);
}

function standIn() {
  const { seats, holds, host, result } = table.state;
  const player = holds.map((seat) => seats[seat]).find((one) => one.stand_in);
  if (!player || result) return null;
  const takeBack = host && button("收回座位", () => send("bot", { seat: player.seat, bot: null }));
  return banner(
    "absence",
    `${playerName(player)}：机器人在替你打。${host ? "" : "请房主把座位还给你。"}`,
    takeBack,
  );
}
