// Short notices that go away by themselves.

const LIFE = 2600;
const PER_CHARACTER = 90;

export function toast(text) {
  const holder = document.getElementById("toasts");
  if (holder.lastChild?.textContent === text) return;
  const note = Object.assign(document.createElement("p"), { textContent: text });
  holder.append(note);
  // Showing it anew puts it above whichever dialog is open.
  holder.togglePopover?.(false);
  holder.togglePopover?.(true);
  setTimeout(() => note.remove(), LIFE + PER_CHARACTER * text.length);
}

/** A plain address on the LAN is not a secure context, and has no clipboard API. */
export async function copy(text, shownIn) {
  try {
    await navigator.clipboard.writeText(text);
    toast("已复制。");
  } catch {
    getSelection().selectAllChildren(shownIn);
    toast("已选中，请手动复制。");
  }
}
