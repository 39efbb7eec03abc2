// The scripts are joined into one module, so they share one scope.
// Text from a row reaches the page only as text nodes, never as markup.

const byId = (id) => document.getElementById(id);
const count = (number) => number.toLocaleString("en-US");
const rowsOf = (number) => `${count(number)} row${number === 1 ? "" : "s"}`;
const words = (name) => name.replaceAll("_", " ");
const names = (text) => new Set(text.split(" "));

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

function element(tag, className, ...children) {
  return fill(document.createElement(tag), className ? { class: className } : {}, children);
}

function button(className, onClick, ...children) {
  const node = fill(element("button", className), { type: "button" }, children);
  node.addEventListener("click", onClick);
  return node;
}

// Lets the browser paint and take input. Timers would be slowed to one a second in a background tab.
function pause() {
  return new Promise((resume) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = resume;
    channel.port2.postMessage(null);
  });
}

const isShortcut = (event) => !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select"));
