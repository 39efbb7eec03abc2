// The view, which is the part of the address after "#": filters, the search, the row, and what is open.

// Any other key is a filter. `labels=off` leaves out the labels that were given in this browser.
const VIEW_KEYS = names("q row show label labels at");
// Browsers refuse to change the address many times a second.
const ADDRESS_MS = 120;

const viewOf = (hash) => new Map([...new URLSearchParams(hash.slice(1))].filter(([, value]) => value));
const hashOf = (view) => `#${new URLSearchParams([...view])}`;
const filtersOf = (view) => [...view].filter(([name]) => !VIEW_KEYS.has(name));

// A blank value removes its key.
function changed(view, changes) {
  const entries = [...new Map([...view, ...Object.entries(changes)])];
  return new Map(entries.filter(([, value]) => value).map(([name, value]) => [name, `${value}`]));
}

const address = {
  view: new Map(),
  timer: null,
  isDue: false,

  start(onChange) {
    this.onChange = onChange;
    addEventListener("popstate", (event) => this.read(event.state === null));
    document.addEventListener("click", (event) => this.follow(event));
    // After a reload, the browser itself scrolls to where the page was.
    return this.read(performance.getEntriesByType("navigation")[0]?.type === "navigate");
  },

  read(isNew) {
    this.isDue = false;
    this.view = this.target(location.hash);
    this.write("replaceState");
    if (isNew) this.scroll();
    return this.onChange();
  },

  // A section's own anchor keeps the view.
  target(hash) {
    return byId(hash.slice(1))?.matches("section") ? changed(this.view, { at: hash.slice(1), label: null }) : viewOf(hash);
  },

  follow(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.step(this.target(link.getAttribute("href")));
    this.scroll();
    if (!this.view.has("at")) byId("list").focus({ preventScroll: true });
  },

  scroll() {
    if (this.view.size) byId(this.view.get("at") ?? "browser")?.scrollIntoView();
  },

  // Back undoes a step.
  step(view) {
    if (this.isDue) this.write("replaceState");
    const isNew = hashOf(view) !== hashOf(this.view);
    this.view = view;
    if (isNew) this.write("pushState");
    this.onChange();
  },

  amend(view) {
    this.view = view;
    this.isDue = true;
    this.catchUp();
    this.onChange();
  },

  with(changes) {
    return changed(this.view, { at: null, ...changes });
  },

  catchUp() {
    if (this.timer || !this.isDue) return;
    this.write("replaceState");
    this.timer = setTimeout(() => {
      this.timer = null;
      this.catchUp();
    }, ADDRESS_MS);
  },

  write(method) {
    this.isDue = false;
    try {
      history[method]({}, "", this.view.size ? hashOf(this.view) : location.href.split("#")[0]);
    } catch {
      // A page in a sandboxed frame has no address of its own, and works without one.
    }
  },
};
