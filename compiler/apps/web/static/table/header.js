// The bar above the table: where the game stands, and the tools.

import { button } from "../common/controls.js";
import { closeDialog, openDialog } from "../common/dialogs.js";
import { h } from "../common/dom.js";
import { edition } from "../common/edition.js";
import { resultButton, undo } from "./covers.js";
import { log } from "./log.js";
import { openPlayers, openRules, openSettings } from "./menus.js";
import { saveAsTest } from "./recording.js";
import { openSandbox } from "./sandbox.js";
import { sceneSwitch } from "./scene.js";
import { isPlaying, table } from "./store.js";

export function header() {
  const { view, undo: undoing, holds, replay } = table.state;
  const facts = [
    replay ? "回放" : holds.length === 0 && "观战",
    view.map?.turn > 0 && `第 ${view.map.turn} 战略回合`,
    view.round > 0 && view.fighters.length > 0 && `第 ${view.round} 轮`,
  ];
  const tool = ([label, act]) => button(label, act);
  const inMenu = ([label, act]) => button(label, () => [closeDialog(), act()].at(-1));
  const menu = () => openDialog("菜单", () => h(".menu", tools().map(inMenu)));
  return h(
    "header.bar",
    h("h1", edition.catalogue.mode?.name ?? "地图模式"),
    h("p", facts.filter(Boolean).join(" · ")),
    h(
      "nav",
      resultButton(),
      sceneSwitch(),
      isPlaying() && button("悔棋", undo, { disabled: !undoing.can }),
      h(".wide-only", tools().map(tool)),
      h(
        ".narrow-only",
        button("记录", () => openDialog("记录", log)),
        button("菜单", menu),
      ),
    ),
  );
}

export function canDesign() {
  return Boolean(table.room.sandbox && table.room.game);
}

function tools() {
  const { room, state } = table;
  const isDesigning = canDesign() && !state.replay;
  return [
    isDesigning && ["沙盒", openSandbox],
    isDesigning && ["存为测试", saveAsTest],
    !room.replay && ["玩家", openPlayers],
    ["速查", openRules],
    ["设置", openSettings],
    (room.game || state.host) && ["大厅", () => location.assign("/lobby")],
  ].filter(Boolean);
}
