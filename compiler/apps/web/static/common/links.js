// The links and QR codes that let friends into a game.

import { button } from "./controls.js";
import { h } from "./dom.js";
import { copy } from "./toasts.js";

const LOOPBACK = /^https?:\/\/(127\.|localhost|\[::1\])/;

export function seatLinks(game) {
  const isLocal = game.links.every((link) => LOOPBACK.test(link.url));
  const advice = isLocal
    ? "这些链接只能在这台电脑上打开。要让别的设备加入，请用 sgc table --lan 启动。"
    : "让朋友扫码，或把链接发过去。拿到链接的人就能看这个座位的手牌，请只发给本人。";
  return [
    h("p.note", advice),
    h(
      ".links",
      game.links.map((link) => seatLink(game, link)),
    ),
  ];
}

function seatLink(game, link) {
  const isIn = link.seats.length > 0 && link.seats.every((seat) => game.seats[seat].connected);
  const copyIt = ({ target }) => copy(link.url, target.closest(".link").querySelector("code"));
  return h(
    ".link",
    h("h3", link.title, isIn && h("span.tag", "已入座")),
    h("img", { src: link.qr, alt: `${link.title}的二维码` }),
    h("code", link.url),
    h(
      ".row",
      button("复制链接", copyIt),
      h("a.button", { href: link.path, target: "_blank" }, "打开"),
    ),
  );
}
