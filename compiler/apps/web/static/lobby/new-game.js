// The form for a new game.

import { attempt } from "../common/api.js";
import {
  button,
  checkbox,
  dropdown,
  field,
  primary,
  segments,
  textbox,
} from "../common/controls.js";
import { closeDialog, openDialog } from "../common/dialogs.js";
import { h, redraw } from "../common/dom.js";
import { edition, loadEdition } from "../common/edition.js";
import { portrait } from "../common/faces.js";
import { gallery, newFilter } from "../common/gallery.js";
import { recall, remember } from "../common/memory.js";
import { toast } from "../common/toasts.js";
import { about } from "../common/words.js";
import { enter, entering, seedFrom } from "./entering.js";

const HUMAN = "human";
const DEVICES = [
  ["own", "各用各的设备"],
  ["one", "轮流用这一台"],
  ["solo", "我一个人打"],
];

const form = { mode: "", seats: [], seed: "", devices: "one", sandbox: null, isLoaded: false };

export function startForm(lobby) {
  form.devices = lobby.shared ? "own" : "one";
  setTable(lobby, lobby.mode, lobby.players).then(redraw);
}

async function setTable(lobby, mode, players) {
  const usual = (index) =>
    index
      ? { player: lobby.bots[0].name, name: "" }
      : { player: HUMAN, ...recall("host", { name: "" }) };
  // Another table has other roles, and another mode other generals.
  const seat = (_, index) => {
    const old = form.seats[index] ?? usual(index);
    return { ...old, role: "", general: (mode === form.mode && old.general) || "" };
  };
  const seats = Array.from({ length: players }, seat);
  Object.assign(form, { mode, seats, isLoaded: false });
  const query = new URLSearchParams(mode ? { mode, players } : {});
  const addresses = await attempt("GET", `/api/edition?${query}`);
  if (!addresses || form.seats !== seats) return;
  await loadEdition(addresses).catch((error) => toast(error.message));
  form.isLoaded = form.seats === seats && Boolean(edition.catalogue);
}

export function newGameForm(lobby) {
  const mode = lobby.modes.find((one) => one.name === form.mode);
  const people = form.seats.filter((seat) => seat.player === HUMAN).length;
  const sandbox = form.sandbox ?? !(people > 1 && form.devices === "own");
  const sizes = mode?.players.map((count) => [count, `${count} 人`]) ?? [];
  return h(
    "section.paper.new-game",
    h("h2", "开一局"),
    h(
      ".modes",
      { role: "group", "aria-label": "模式" },
      lobby.modes.map((one) => modeTile(lobby, one)),
    ),
    sizes.length > 1 &&
      field(
        "人数",
        segments("人数", sizes, form.seats.length, (count) => setTable(lobby, form.mode, count)),
      ),
    h(
      ".seat-rows",
      form.seats.map((seat, index) => seatRow(lobby, seat, index)),
    ),
    people > 1 &&
      field(
        "怎么玩",
        segments("设备", DEVICES, form.devices, (one) => (form.devices = one)),
      ),
    field(
      "种子",
      textbox("种子", form, "seed", { placeholder: "不填就随机", inputmode: "numeric" }),
      checkbox("允许沙盒和存为测试", sandbox, (on) => (form.sandbox = on)),
    ),
    h(
      ".row.end",
      people === 0 && h("p.note", "至少要有一个座位是玩家。"),
      primary(entering.busy ? "正在摆桌…" : "开始", () => start(sandbox), {
        disabled: entering.busy || !people,
      }),
    ),
  );
}

function modeTile(lobby, { name, title, players, usual }) {
  const count = players.length > 1 ? `${players[0]}–${players.at(-1)}` : players[0];
  const props = { "aria-pressed": name === form.mode, onclick: () => setTable(lobby, name, usual) };
  return h("button.mode", props, h("b", title), h("small", `${count} 人`));
}

function seatRow(lobby, seat, index) {
  const catalogue = form.isLoaded ? edition.catalogue : null;
  const title = form.mode ? `座位 ${index + 1}` : (catalogue?.sides[index].name ?? "");
  const players = [[HUMAN, "玩家"], ...lobby.bots.map((bot) => [bot.name, bot.title])];
  const roles = [
    ["", "随机身份"],
    ...[...new Set(catalogue?.mode?.seats)].map((role) => [role, role]),
  ];
  const general = [seat.general && portrait(seat.general), seat.general || "入局再选将"];
  return h(
    ".seat-row",
    { role: "group", "aria-label": title },
    h("span.label", title),
    dropdown("谁来坐", players, seat.player, (player) => (seat.player = player)),
    seat.player === HUMAN ? textbox("名字", seat, "name", { maxlength: 20 }) : h("span.gap"),
    form.mode && dropdown("身份", roles, seat.role, (role) => (seat.role = role)),
    button(general, () => chooseGeneral(seat), {
      disabled: !catalogue,
      ...about("generals", seat.general),
    }),
  );
}

function chooseGeneral(seat) {
  const filter = newFilter();
  const taken = form.seats.filter((other) => other !== seat).map((other) => other.general);
  const names = Object.keys(edition.catalogue.generals).filter((name) => !taken.includes(name));
  const absent = Object.entries(edition.catalogue.left_out);
  const choose = (name) => {
    seat.general = name;
    closeDialog();
  };
  const view = () => [
    seat.general &&
      h(
        ".row",
        button("不指定，入局再选", () => choose("")),
      ),
    gallery(names, filter, (name) => ({
      class: { picked: name === seat.general },
      onclick: () => choose(name),
    })),
    absent.length > 0 &&
      h(
        "details",
        h("summary", "不能参加这种模式的"),
        absent.map(([name, why]) => h("p.note", `${name}：${why}`)),
      ),
  ];
  openDialog("指定武将", view, { wide: true });
}

function start(sandbox) {
  const seed = seedFrom(form.seed);
  if (seed === undefined) return null;
  remember("host", { name: form.seats[0].name });
  const given = (seat) => Object.fromEntries(Object.entries(seat).filter(([, value]) => value));
  const seats = form.seats.map((seat) =>
    given({ ...seat, name: seat.player === HUMAN && seat.name.trim() }),
  );
  return enter("/api/games", { mode: form.mode, seats, seed, devices: form.devices, sandbox });
}
