// Waits for each change, puts it on the page, and brings what is new into view. Also starts 试玩.

const main = document.querySelector("main");
const link = document.getElementById("link");
const connected = link.textContent;

const NEWS = ".message.error, figure";
const identity = (element) => element.dataset.key ?? element.textContent;

let shown;

function show(html) {
  // A step of the work may have changed nothing, and redrawing drops what is selected.
  if (html === shown) return;
  shown = html;
  const known = new Set([...main.querySelectorAll(NEWS)].map(identity));
  // An image that is kept does not flicker.
  const images = new Map([...main.querySelectorAll("img")].map((image) => [image.src, image]));
  main.innerHTML = html;
  for (const image of main.querySelectorAll("img")) {
    if (images.has(image.src)) image.replaceWith(images.get(image.src));
  }
  const news = [...main.querySelectorAll(NEWS)].filter((one) => !known.has(identity(one)));
  if (known.size) {
    (news.find((one) => one.matches(".error")) ?? news[0])?.scrollIntoView({ block: "nearest" });
  }
}

async function follow() {
  for (;;) {
    try {
      const reply = await fetch(`/changes?after=${main.dataset.version}`);
      const { version, html } = await reply.json();
      if (version !== main.dataset.version && html) show(html);
      main.dataset.version = version;
      link.textContent = connected;
      link.className = "";
    } catch {
      link.textContent = "sgc serve 已经停止，页面不再更新";
      link.className = "lost";
      // With no version to wait past, the first reply from a new server comes at once.
      main.dataset.version = "none";
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
}

async function tryOut(button) {
  // A window opened after the reply would be blocked as a pop-up.
  const table = window.open("", "_blank");
  const figure = button.closest("figure");
  figure.querySelector(".notice")?.remove();
  button.disabled = true;
  let answer = { error: "连不上 sgc，它可能已经停止了。" };
  try {
    const body = JSON.stringify({ try: figure.dataset.name });
    const headers = { "Content-Type": "application/json" };
    answer = await (await fetch("/api/games", { method: "POST", headers, body })).json();
  } catch {
    // The answer above stands.
  }
  button.disabled = false;
  if (answer.url) {
    (table ?? window).location = new URL(answer.url, location.href).href;
    return;
  }
  table?.close();
  const notice = Object.assign(document.createElement("p"), { className: "notice", role: "alert" });
  notice.textContent = answer.error;
  button.after(notice);
}

main.addEventListener("click", ({ target }) => target.matches(".try") && tryOut(target));
follow();
