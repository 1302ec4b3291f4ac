// Asks the server for a game or a replay, and goes to it.

import { attempt } from "../common/api.js";
import { openDialog } from "../common/dialogs.js";
import { h } from "../common/dom.js";
import { seatLinks } from "../common/links.js";
import { toast } from "../common/toasts.js";

/** Compiling takes a moment, and a second click must not start a second game. */
export const entering = { busy: false };

export async function enter(address, wish) {
  entering.busy = true;
  const game = await attempt("POST", address, wish);
  entering.busy = false;
  if (!game) return;
  const people = game.seats?.filter((seat) => seat.player === "human") ?? [];
  if (game.devices === "own" && people.length > 1) showLinks(game);
  else location.assign(game.url);
}

export function showLinks(game) {
  const sit = h(".row.end", h("a.button.primary", { href: game.url }, "入座"));
  openDialog("邀请朋友", () => [seatLinks(game), sit], { wide: true });
}

/** The number typed, null for none, or undefined after complaining. */
export function seedFrom(typed) {
  const text = typed.normalize("NFKC").trim();
  if (/^\d{0,15}$/.test(text)) return text ? Number(text) : null;
  toast("种子要写成不超过 15 位的整数。");
  return undefined;
}
