// A seat's page: takes the server's messages, and lays the table out.

import { h, mount } from "../common/dom.js";
import { edition, loadEdition } from "../common/edition.js";
import { hoverPanel } from "../common/inspecting.js";
import { toast } from "../common/toasts.js";
import { banners } from "./banners.js";
import { campaign } from "./camps.js";
import { forgetAnswer } from "./choosing.js";
import { cover } from "./covers.js";
import { describeTable } from "./describing.js";
import { fight, piles } from "./fight.js";
import { ownPlace } from "./hand.js";
import { canDesign, header } from "./header.js";
import { watchKeys } from "./keys.js";
import { log } from "./log.js";
import { board } from "./map.js";
import { paceControl, takeDiscards } from "./menus.js";
import { enqueue } from "./playback.js";
import { promptStrip } from "./prompt.js";
import { learnIfRecording } from "./recording.js";
import { replayStrip } from "./replay.js";
import { showsMap } from "./scene.js";
import { connect } from "./socket.js";
import { currentPrompt, table } from "./store.js";
import { isRecruiting, tray } from "./tray.js";

const RETRY = 2000;

export function openTable(container) {
  describeTable();
  watchKeys();
  mount(container, view);
  connect(receive);
}

function receive(message) {
  if (message.type === "state") enqueue(message);
  else if (message.type === "discards") takeDiscards(message.cards);
  else if (message.type === "refused") {
    forgetAnswer();
    toast(message.text);
  } else if (message.type === "room") {
    table.room = message;
    load(message);
    if (canDesign()) learnIfRecording();
  }
}

function load(room) {
  loadEdition(room.edition).catch(() => setTimeout(() => table.room === room && load(room), RETRY));
}

function view() {
  if (table.connection === "gone")
    return notice("这张牌桌已经收了", "存档还在房主那里。要接着玩，请向房主要新的链接。");
  if (!table.state || !edition.catalogue)
    return notice("正在入座…", table.connection === "lost" ? "连不上牌桌，正在重试。" : "");
  const { state } = table;
  document.title = currentPrompt() || state.curtain ? "轮到你了 · 牌桌" : "牌桌";
  const isMap = showsMap();
  const covering = cover();
  return h(
    ".table",
    {
      "data-seq": state.seq,
      "data-connection": table.connection,
      class: { behind: table.isBehind },
    },
    header(),
    banners(),
    h(
      "main.stage",
      { class: { mapped: isMap }, inert: Boolean(covering) },
      h(".scene", isMap ? campaign() : fight(), tray()),
      state.replay ? replayStrip() : promptStrip(),
      !isMap && !isRecruiting() && [ownPlace(), piles()],
    ),
    h(
      "aside",
      state.view.map && !isMap && board(),
      h("header", h("h2", "记录"), paceControl()),
      log(),
    ),
    covering,
    hoverPanel(),
  );
}

function notice(title, text) {
  return h(".cover.curtain", h("span.seal", "杀"), h("h2", title), h("p", text));
}
