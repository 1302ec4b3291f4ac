// Requests to the server.

import { toast } from "./toasts.js";

/** Throws an Error whose message is fit to show. */
export async function request(method, address, body) {
  const sent = body && {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const reply = await fetch(address, { method, ...sent }).catch(() => {
    throw new Error("连不上牌桌。sgc table 还开着吗？");
  });
  const data = await reply.json().catch(() => ({}));
  if (!reply.ok) throw new Error(data.error ?? `请求没有成功（${reply.status}）。`);
  return data;
}

/** As `request`, but a refusal is shown, and gives null. */
export function attempt(method, address, body) {
  return request(method, address, body).catch((error) => {
    toast(error.message);
    return null;
  });
}
