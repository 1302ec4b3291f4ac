// 存为测试: the present position and the moves that follow become a 测试 block.

import { attempt, request } from "../common/api.js";
import { button, primary, textbox } from "../common/controls.js";
import { closeDialog, openDialog } from "../common/dialogs.js";
import { h, redraw } from "../common/dom.js";
import { copy } from "../common/toasts.js";
import { gameAddress } from "./sandbox.js";

let isRecording = false;

/** The server remembers through a reload. */
export async function learnIfRecording() {
  const position = await request("GET", gameAddress("sandbox")).catch(() => null);
  isRecording = Boolean(position?.recording);
  redraw();
}

export async function saveAsTest() {
  if (isRecording) askForName();
  else isRecording = Boolean(await attempt("POST", gameAddress("test/start"), {}));
}

export function recordingBanner() {
  const forget = async () => (isRecording = !(await attempt("DELETE", gameAddress("test"))));
  return (
    isRecording &&
    h(
      ".banner.recording",
      h("p", "已记下局面。接着打，打到想检查的地方就保存。"),
      primary("保存测试", askForName),
      button("不存了", forget),
    )
  );
}

function askForName() {
  const form = { name: "", trouble: "", isBusy: false };
  const save = async () => {
    if (form.isBusy) return;
    form.isBusy = true;
    try {
      const saved = await request("POST", gameAddress("test"), { name: form.name.trim() });
      closeDialog();
      showSaved(saved);
      await learnIfRecording();
    } catch (error) {
      Object.assign(form, { trouble: error.message, isBusy: false });
    }
  };
  const onkeydown = ({ key, isComposing }) => key === "Enter" && !isComposing && save();
  openDialog("存为测试", () => [
    h("p.note", "从记下的局面到现在的每一步，连同现在的结果，会写成一个测试。"),
    textbox("测试的名字", form, "name", { maxlength: 40, autofocus: true, onkeydown }),
    form.trouble && h("p.notice", form.trouble),
    h(".row.end", primary(form.isBusy ? "正在试跑…" : "保存", save, { disabled: form.isBusy })),
  ]);
}

function showSaved({ file, text, notes }) {
  const copyIt = () => copy(text, document.querySelector("pre.source"));
  openDialog("测试已通过并保存", () => [
    h("p", "写在 ", h("code", file), " 里，可以接着改。"),
    notes.map((note) => h("p.note", note)),
    h("pre.source", text),
    h(".row.end", button("复制", copyIt), primary("继续玩", closeDialog)),
  ]);
}
