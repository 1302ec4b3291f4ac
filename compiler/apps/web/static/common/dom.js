// Views are functions from data to a description of elements. Drawing changes only what differs,
// so focus, scrolling and transitions survive. A string always becomes text, never markup.

const PROPERTIES = new Set(["value", "checked"]);
const mounted = [];
const drawn = new WeakMap();
let isDue = false;

/** Describes an element: h("p.note", {class: {lit: true}, onclick}, "text", [more]). */
export function h(selector, ...rest) {
  const hasProps = rest[0]?.constructor === Object && !rest[0].selector;
  const props = hasProps ? rest.shift() : {};
  return { selector, props, children: flat(rest) };
}

export function mount(container, view) {
  mounted.push([container, view]);
  redraw();
}

/** Draws every view, once, when the present task is done. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const [container, view] of mounted) patchChildren(container, flat([view()]));
  });
}

function flat(children) {
  return children
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child.selector ? child : { selector: "#text", text: String(child) }));
}

function patchChildren(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.key, node]));
  const seen = new Map();
  const wanted = children.map((child) => {
    const name = `${child.selector} ${child.props?.key ?? ""}`;
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const key = `${name} ${seen.get(name)}`;
    return [child, key, old.get(key) ?? create(child)];
  });
  const kept = new Set(wanted.map(([, , node]) => node));
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const [child, key, node] of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    const before = drawn.get(node)?.child;
    drawn.set(node, { key, child });
    if (before !== child) patch(node, before, child);
  }
}

function create({ selector }) {
  if (selector === "#text") return document.createTextNode("");
  const element = document.createElement(selector.split(".")[0] || "div");
  if (element.tagName === "BUTTON") element.type = "button";
  return element;
}

function patch(node, before, child) {
  if (!child.props) {
    if (node.data !== child.text) node.data = child.text;
    return;
  }
  const { props } = child;
  const old = before?.props ?? {};
  // A list's value can be set only once it has its options.
  patchChildren(node, child.children);
  const switched = Object.keys(props.class ?? {}).filter((name) => props.class[name]);
  const classes = [...child.selector.split(".").slice(1), ...switched].join(" ");
  if (node.className !== classes) node.className = classes;
  for (const name of Object.keys({ ...old, ...props })) set(node, name, old[name], props[name]);
  if (!before) props.created?.(node);
}

function set(node, name, old, value) {
  if (name === "class" || name === "key" || name === "created") return;
  if (name === "style") {
    for (const one of Object.keys({ ...old, ...value })) {
      if (old?.[one] !== value?.[one]) node.style.setProperty(one, value?.[one] ?? "");
    }
  } else if (name.startsWith("on")) {
    node[name] = value ? (event) => handle(value, event) : null;
  } else if (PROPERTIES.has(name)) {
    if (node[name] !== value) node[name] = value;
  } else if (old !== value) {
    const isFlag = typeof value === "boolean" && !name.startsWith("aria-");
    if (value === null || value === undefined || (isFlag && !value)) node.removeAttribute(name);
    else node.setAttribute(name, isFlag ? "" : value);
  }
}

/** Whatever a handler changes is drawn, and drawn again if it finishes later. */
function handle(handler, event) {
  const result = handler(event);
  if (result instanceof Promise) result.finally(redraw);
  redraw();
}
