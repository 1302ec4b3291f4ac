// The connection to the table. It comes back by itself, and the server then sends everything.

import { redraw } from "../common/dom.js";
import { toast } from "../common/toasts.js";
import { table } from "./store.js";

const GONE = 4404;
const [FIRST_RETRY, LONGEST_RETRY] = [250, 3000];
// A phone that has changed networks is not told that its connection is dead.
const PATIENCE = 15000;

let socket = null;
let receive = null;
let retry = FIRST_RETRY;
let timer = null;

export function connect(listener) {
  receive = listener;
  open();
  const hurry = () => table.connection === "lost" && !socket && open();
  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
}

function open() {
  clearTimeout(timer);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
  socket.onmessage = ({ data }) => {
    clearTimeout(timer);
    [table.connection, retry] = ["open", FIRST_RETRY];
    receive(JSON.parse(data));
    redraw();
  };
  socket.onclose = ({ code }) => lose(code);
}

function lose(code) {
  clearTimeout(timer);
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
  table.connection = code === GONE ? "gone" : "lost";
  if (code !== GONE) timer = setTimeout(open, retry);
  retry = Math.min(2 * retry, LONGEST_RETRY);
  redraw();
}

/** Says whether it went. Nothing is kept for later, when it might mean something else. */
export function send(type, fields = {}) {
  if (table.connection !== "open") {
    toast("还没连上牌桌，请稍等。");
    return false;
  }
  socket.send(JSON.stringify({ type, ...fields }));
  if (fields.prompt) {
    clearTimeout(timer);
    timer = setTimeout(lose, PATIENCE);
  }
  return true;
}
