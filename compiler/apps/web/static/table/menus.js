// The dialogs of a table: settings, players, rules and the discard pile.

import { attempt } from "../common/api.js";
import { button, checkbox, field, segments, textbox } from "../common/controls.js";
import { article, skillArticles } from "../common/details.js";
import { openDialog } from "../common/dialogs.js";
import { h } from "../common/dom.js";
import { edition } from "../common/edition.js";
import { cardButton } from "../common/faces.js";
import { gallery, newFilter } from "../common/gallery.js";
import { seatLinks } from "../common/links.js";
import { about, prose, sectionOf } from "../common/words.js";
import { skip } from "./playback.js";
import { send } from "./socket.js";
import { changeSetting, habitOf, isPlaying, playerName, settings, table } from "./store.js";

const PACES = [
  [1.7, "慢"],
  [1, "适中"],
  [0.5, "快"],
  [0, "不等"],
];
const HABITS = [
  ["always", "总是"],
  ["ask", "询问"],
  ["never", "从不"],
];
const STAND_IN = "smart";

export function paceControl() {
  return segments("节奏", PACES, settings.pace, (pace) => {
    changeSetting("pace", pace);
    if (pace === 0) skip();
  });
}

export function habitControl(skill) {
  return segments(skill, HABITS, habitOf(skill), (value) => send("prefer", { skill, value }));
}

export function openSettings() {
  const habit = ({ name }) =>
    field(h("span.term", about(sectionOf(name), name), name), habitControl(name));
  const mute = ({ name, on }) =>
    checkbox(`本回合不出【${name}】`, on, (to) => send("mute", { card: name, on: to }));
  openDialog("设置", () => {
    const { skills, mutes } = table.state.preferences;
    return [
      field("节奏", paceControl()),
      field(
        "出牌",
        checkbox("选完就出，不用再点确定", settings.quick, (on) => changeSetting("quick", on)),
      ),
      isPlaying() && mutes.length > 0 && field("响应", mutes.map(mute)),
      isPlaying() && skills.length > 0 && [h("h3", "可以发动的技能"), skills.map(habit)],
      h("h3", "操作"),
      h("p.note", "看说明：鼠标停在牌、武将或技能上，或者点右键；手机上长按。"),
      h(
        "p.note",
        "键盘：回车确定，Esc 取消，E 放弃或结束，1 到 9 选手牌，F 快进。回放时用左右方向键。",
      ),
    ];
  });
}

export async function openPlayers() {
  const own = { name: table.state.seats[table.state.seat]?.name ?? "" };
  const game = table.room.game && (await attempt("GET", `/api/games/${table.room.game}`));
  const rename = () => send("name", { name: own.name.trim() });
  const view = () => [
    isPlaying() &&
      field("我的名字", textbox("名字", own, "name", { maxlength: 20 }), button("改名", rename)),
    h("ul.players", table.state.seats.map(playerRow)),
    game && [h("h3", "邀请朋友"), seatLinks(game)],
  ];
  openDialog("玩家", view, { wide: Boolean(game) });
}

function playerRow(player) {
  const { host, result } = table.state;
  const isPerson = !player.bot || player.stand_in;
  const give = () => send("bot", { seat: player.seat, bot: player.stand_in ? null : STAND_IN });
  return h(
    "li",
    h("b", player.title),
    h("span", playerName(player)),
    isPerson && h("span.tag", player.online ? "在线" : "离线"),
    host && isPerson && !result && button(player.stand_in ? "还给玩家" : "交给机器人", give),
  );
}

export function openRules() {
  const filter = newFilter();
  let tab = "rules";
  const tabs = [
    ["rules", "规则"],
    ["cards", "牌"],
    ["generals", "武将"],
  ];
  const pages = {
    rules: rulePage,
    cards: () =>
      h(
        ".cards.spread",
        Object.keys(edition.catalogue.cards).map((name) => cardButton({ name })),
      ),
    generals: () => gallery(Object.keys(edition.catalogue.generals), filter, () => ({})),
  };
  openDialog("速查", () => [segments("速查", tabs, tab, (to) => (tab = to)), pages[tab]()], {
    wide: true,
  });
}

function rulePage() {
  const { catalogue } = edition;
  const articles = (section) =>
    Object.keys(catalogue[section]).map((name) => article(section, name));
  const rule = ({ title, lines }) =>
    h(
      "section",
      h("h3", title),
      lines.map((line) => h("p", prose(line))),
    );
  return h(
    ".rules",
    catalogue.rules.map(rule),
    ["roles", "terrains", "map_rules"].map(articles),
    skillArticles(catalogue.mode?.rules ?? []),
  );
}

let discards = null;

export function takeDiscards(cards) {
  discards = cards;
}

export function openDiscards() {
  discards = table.state.view.discard.cards;
  if (!table.state.replay) send("discards");
  openDialog(
    "弃牌堆",
    () => [
      h("p.note", "最近的在前。"),
      h(".cards.spread", discards.map((card) => cardButton(card)).reverse()),
    ],
    { wide: true },
  );
}
