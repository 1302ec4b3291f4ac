// Views are functions from data to a description of elements. Drawing changes only what differs,
// so focus, scrolling and transitions survive. A string always becomes text, never markup.

const PROPERTIES = new Set(["value", "checked"]);
const NONE = new Map();
const mounted = [];
let isDue = false;

/** Describes an element: h("p.note", {class: {lit: true}, onclick}, "text", [more]). */
export function h(selector, ...rest) {
  const hasProps = rest[0]?.constructor === Object && !rest[0].selector;
  const props = hasProps ? rest.shift() : {};
  return { selector, props, children: flat(rest) };
}

export function mount(container, view) {
  mounted.push([{ node: container, children: NONE }, view]);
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

/** What is drawn is a node, its description, and its children by key. The DOM is slower to ask. */
function patchChildren(parent, children) {
  const [old, wanted] = [parent.children, new Map()];
  for (const child of children) {
    const name =
      child.props?.key === undefined ? child.selector : `${child.selector} ${child.props.key}`;
    let key = name;
    for (let twin = 1; wanted.has(key); twin++) key = `${twin} ${name}`;
    const drawn = old.get(key) ?? { node: create(child), shown: null, children: NONE };
    wanted.set(key, drawn);
    drawn.next = child;
  }
  for (const [key, { node }] of old) if (!wanted.has(key)) node.remove();
  parent.children = wanted;
  let next = parent.node.firstChild;
  for (const drawn of wanted.values()) {
    if (drawn.node === next) next = next.nextSibling;
    else parent.node.insertBefore(drawn.node, next);
    if (drawn.shown !== drawn.next) patch(drawn, drawn.next);
  }
}

function create({ selector }) {
  if (selector === "#text") return document.createTextNode("");
  const element = document.createElement(selector.split(".")[0] || "div");
  if (element.tagName === "BUTTON") element.type = "button";
  return element;
}

function patch(drawn, child) {
  const { node, shown: before } = drawn;
  drawn.shown = child;
  if (!child.props) {
    if (before?.text !== child.text) node.data = child.text;
    return;
  }
  const [old, { props }] = [before?.props ?? {}, child];
  // A list's value can be set only once it has its options.
  patchChildren(drawn, child.children);
  if (!before || old.class || props.class) {
    const switched = Object.keys(props.class ?? {}).filter((name) => props.class[name]);
    const classes = [...child.selector.split(".").slice(1), ...switched].join(" ");
    if (node.className !== classes) node.className = classes;
  }
  for (const name in old) if (!(name in props)) set(node, name, old[name], undefined);
  for (const name in props) set(node, name, old[name], props[name]);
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
