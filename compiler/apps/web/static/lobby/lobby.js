// The host's first page: start a game, go back to one, or watch one again.

import { request } from "../common/api.js";
import { h, mount, redraw } from "../common/dom.js";
import { hoverPanel } from "../common/inspecting.js";
import { openGames, savedGames, simulatedGame } from "./games.js";
import { newGameForm, startForm } from "./new-game.js";

const REFRESH = 3000;

let lobby = null;
let trouble = "";

export function openLobby(container) {
  document.title = "大厅 · 牌桌";
  mount(container, view);
  refresh();
  setInterval(() => document.hidden || refresh(), REFRESH);
}

async function refresh() {
  try {
    const latest = await request("GET", "/api/lobby");
    if (!lobby) startForm(latest);
    [lobby, trouble] = [latest, ""];
  } catch (error) {
    trouble = error.message;
  }
  redraw();
}

function view() {
  const notices = [trouble, ...(lobby?.notices ?? [])].filter(Boolean);
  return h(
    ".lobby",
    h(
      "header",
      h("h1", h("span.seal", "杀"), "牌桌"),
      h("nav", h("a", { href: "/bench" }, "工作台"), h("a", { href: "/reference" }, "速查页")),
    ),
    notices.map((notice) => h("p.notice", notice)),
    lobby &&
      h(
        "main",
        newGameForm(lobby),
        h(".shelf", openGames(lobby, refresh), savedGames(lobby), simulatedGame(lobby)),
      ),
    hoverPanel(),
  );
}
