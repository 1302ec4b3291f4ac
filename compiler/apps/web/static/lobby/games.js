// The games that are open, those that are saved, and those that a simulation played.

import { attempt } from "../common/api.js";
import { button, dropdown, field, primary, textbox } from "../common/controls.js";
import { h } from "../common/dom.js";
import { toast } from "../common/toasts.js";
import { enter, entering, seedFrom, showLinks } from "./entering.js";

const FIRST_SAVES = 5;
const WHEN = { month: "long", day: "numeric", hour: "2-digit", minute: "2-digit" };

const simulated = { table: null, seed: "", focus: "", bot: null };
let showsAllSaves = false;

function modeTitle(lobby, mode) {
  return lobby.modes.find((one) => one.name === (mode ?? ""))?.title ?? mode;
}

function item(key, title, note, ...actions) {
  return h("li", { key }, h(".what", h("b", title), h("small", note)), h(".row", actions));
}

export function openGames(lobby, refresh) {
  const one = (game) => {
    const people = game.seats.filter((seat) => seat.player === "human");
    const who = people.map(
      (seat) => `${seat.name || seat.title}${seat.connected ? "（在线）" : ""}`,
    );
    const close = () => attempt("DELETE", `/api/games/${game.id}`).then(refresh);
    return item(
      game.id,
      `${modeTitle(lobby, game.mode)}${game.over ? " · 已结束" : ""}`,
      who.join("、"),
      h("a.button.primary", { href: game.url }, "入座"),
      button("邀请", () => showLinks(game)),
      button("收桌", close, { title: "链接失效，存档保留" }),
    );
  };
  return (
    lobby.games.length > 0 &&
    h("section.panel", h("h2", "开着的牌桌"), h("ul", lobby.games.map(one)))
  );
}

export function savedGames(lobby) {
  const saves = lobby.saves.filter((save) => !lobby.games.some((game) => game.file === save.file));
  const shown = showsAllSaves ? saves : saves.slice(0, FIRST_SAVES);
  return h(
    "section.panel",
    h("h2", "存档"),
    saves.length === 0 && h("p.note", "每一步都会自动存档。没打完的、想重看的，以后都在这里。"),
    h(
      "ul",
      shown.map((save) => savedGame(lobby, save)),
    ),
    shown.length < saves.length &&
      button(`全部 ${saves.length} 个存档`, () => (showsAllSaves = true)),
  );
}

function savedGame(lobby, save) {
  const props = { disabled: entering.busy };
  const resume = (label, devices) =>
    button(label, () => enter("/api/games", { save: save.file, devices }), props);
  const isShared = save.players.filter((player) => player === "human").length > 1;
  const when = new Date(save.time * 1000).toLocaleString("zh-CN", WHEN);
  return item(
    save.file,
    `${modeTitle(lobby, save.mode)} · ${save.players.length} 人 · ${when}`,
    `${save.over ? "已结束" : `走了 ${save.moves} 步`} · ${save.file}`,
    !save.over &&
      (isShared ? [resume("轮流继续", "one"), resume("联机继续", "own")] : resume("继续", "one")),
    button("回放", () => enter("/api/replays", { save: save.file }), props),
  );
}

export function simulatedGame(lobby) {
  const tables = lobby.modes.flatMap((mode) => mode.players.map((players) => ({ mode, players })));
  const label = ({ mode, players }) =>
    mode.players.length > 1 ? `${mode.title} ${players} 人` : mode.title;
  simulated.table ??= tables.findIndex(
    (one) => one.mode.name === lobby.mode && one.players === lobby.players,
  );
  simulated.bot ??= lobby.bots[0].name;
  const watch = () => {
    const seed = seedFrom(simulated.seed);
    if (seed === null) toast("请写下那一局的种子。");
    if (typeof seed !== "number") return null;
    const { mode, players } = tables[simulated.table];
    const focus = simulated.focus.trim() || undefined;
    return enter("/api/replays", { mode: mode.name, players, seed, bots: [simulated.bot], focus });
  };
  const bots = lobby.bots.map((bot) => [bot.name, bot.title]);
  return h(
    "details.panel",
    h("summary", h("h2", "回放模拟的对局")),
    h("p.note", "sgc sim 的每一局都有种子。各项要和模拟时一样。"),
    field(
      "牌桌",
      dropdown(
        "模拟的模式",
        tables.map((one, index) => [index, label(one)]),
        simulated.table,
        (index) => (simulated.table = index),
      ),
      dropdown("模拟的机器人", bots, simulated.bot, (bot) => (simulated.bot = bot)),
    ),
    field("种子", textbox("那一局的种子", simulated, "seed", { inputmode: "numeric" })),
    field("武将", textbox("--focus 的武将，可不填", simulated, "focus")),
    h(".row.end", primary("看回放", watch, { disabled: entering.busy })),
  );
}
