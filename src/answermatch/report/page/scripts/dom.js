// The scripts are joined into one module, so they share one scope.
// Text from a row reaches the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en-US");
const rowsOf = (number) => `${count(number)} row${number === 1 ? "" : "s"}`;
const words = (name) => name.replaceAll("_", " ");
const names = (text) => new Set(text.split(" "));

// As the terminal prints it: a tie goes to the even digit, and rounding never claims none or all.
function percent(share) {
  if (!Number.isFinite(share)) return "-";
  const value = share * 100;
  let places = 1;
  while (share > 0 && share < 1 && value.toFixed(places) % 100 === 0) places++;
  return `${(value % 1 === 0.25 ? value - 0.01 : value).toFixed(places)}%`;
}

const percentRange = ([low, high]) => `${percent(low)} to ${percent(high)}`;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

function element(tag, className, ...children) {
  return fill(document.createElement(tag), className ? { class: className } : {}, children);
}

function refill(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

function button(className, onClick, ...children) {
  const node = fill(element("button", className), { type: "button" }, children);
  node.addEventListener("click", onClick);
  return node;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

// Scrolls `box` alone, where scrollIntoView would move the page too.
function reveal(box, node, isCentred = false) {
  const [outer, inner] = [box.getBoundingClientRect(), node.getBoundingClientRect()];
  const [above, below] = [inner.top - outer.top, inner.bottom - outer.top - box.clientHeight];
  if (isCentred) box.scrollTop += Math.min(above, (above + below) / 2);
  else box.scrollTop += Math.min(above, Math.max(below, 0));
}

// Lets the browser paint and take input. Timers would be slowed to one a second in a background tab.
function pause() {
  return new Promise((resume) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = resume;
    channel.port2.postMessage(null);
  });
}

const isShortcut = (event) => !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("[type=search]"));
