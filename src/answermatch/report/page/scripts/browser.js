// The row browser: filters, a page of rows, and the chosen row.

const PAGE_ROWS = 50;
const MAX_SNIPPET = 120;

class Browser {
  constructor(rows) {
    Object.assign(this, { rows, found: rows, chosen: 0, searches: 0, listed: null });
    for (const name in FACETS) this.offer(name);
    byId("filters").addEventListener("input", () => this.filter());
    byId("filters").addEventListener("submit", (event) => event.preventDefault());
    byId("reset").addEventListener("click", () => this.only({}));
    byId("earlier").addEventListener("click", () => this.choose(this.first - PAGE_ROWS));
    byId("later").addEventListener("click", () => this.choose(this.first + PAGE_ROWS));
    for (const link of document.querySelectorAll("a[data-filter]")) {
      link.addEventListener("click", () => this.only(link.dataset));
    }
    document.addEventListener("keydown", (event) => this.onKey(event));
    this.filter();
  }

  get first() {
    return this.chosen - (this.chosen % PAGE_ROWS);
  }

  offer(name) {
    const values = facetValues(this.rows, name);
    for (const value of values) byId(name).add(new Option(name === "status" || name === "state" ? words(value) : value, value));
    byId(name).hidden = !values.length;
  }

  only(values) {
    for (const name in FACETS) {
      const [select, value] = [byId(name), values[name] ?? ""];
      // A sample may lack a value that the summary links to.
      if (![...select.options].some((option) => option.value === value)) select.add(new Option(words(value), value));
      select.value = value;
    }
    byId("search").value = "";
    this.filter();
  }

  async filter() {
    const search = ++this.searches;
    const chosen = Object.fromEntries(Object.keys(FACETS).map((name) => [name, byId(name).value]));
    byId("browser").setAttribute("aria-busy", true);
    const found = await filterRows(this.rows, chosen, byId("search").value, () => search !== this.searches);
    if (!found) return;
    Object.assign(this, { found, chosen: 0 });
    byId("reset").hidden = !byId("search").value && !Object.values(chosen).some(Boolean);
    const total = rowsOf(this.rows.length);
    byId("found").textContent = found.length === this.rows.length ? total : `${count(found.length)} of ${total}`;
    this.redraw();
    byId("browser").setAttribute("aria-busy", false);
  }

  redraw() {
    this.listed = null;
    this.choose(this.chosen);
  }

  choose(index) {
    this.chosen = Math.max(0, Math.min(index, this.found.length - 1));
    if (this.listed !== this.first) this.drawList();
    const [list, row] = [byId("list"), this.found[this.chosen]];
    showDetail(byId("detail"), row ? rowDetail(row) : [element("p", "empty", "No row fits these filters.")]);
    const item = list.children[this.chosen - this.first];
    if (!item) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    item.setAttribute("aria-current", true);
    if (list.contains(document.activeElement)) item.focus({ preventScroll: true });
    // Unlike scrollIntoView, this never moves the page itself.
    const lowest = item.offsetTop + item.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, lowest));
  }

  drawList() {
    const [list, first] = [byId("list"), this.first];
    const rows = this.found.slice(first, first + PAGE_ROWS);
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...rows.map((row, at) => button("item", () => this.choose(first + at), listItem(row))));
    if (hadFocus) list.firstChild?.focus({ preventScroll: true });
    byId("range").textContent = rows.length ? `${count(first + 1)} to ${count(first + rows.length)}` : "";
    byId("earlier").disabled = first === 0;
    byId("later").disabled = first + PAGE_ROWS >= this.found.length;
    this.listed = first;
  }

  onKey(event) {
    if (!isShortcut(event) || byId("labelling").open) return;
    const inList = byId("list").contains(event.target);
    const step = { j: 1, k: -1, ArrowDown: inList && 1, ArrowUp: inList && -1 }[event.key];
    if (step) this.choose(this.chosen + step);
    else if (event.key === "/") byId("search").focus();
    else return;
    event.preventDefault();
  }
}

// Of a worked solution, its last box.
function gist(reference) {
  const start = reference.lastIndexOf("\\boxed{");
  const end = start < 0 ? -1 : endOfGroup(reference, start + 6);
  return end < 0 ? reference : reference.slice(start + 7, end - 1);
}

function listItem(row) {
  const snippet = (text) => (text.length > MAX_SNIPPET ? `${text.slice(0, MAX_SNIPPET)}…` : valueOf(row, text));
  const { status, answer, state, reason } = row.verdict;
  const reference = snippet(gist(row.references?.[0] ?? shown(row, "reference")));
  const given = status === "no_answer" || !answer ? absent(words(state ?? "no answer")) : snippet(answer);
  return [
    element("span", "head", heading(row)),
    element("span", "line", ...(status === "error" ? [absent(reason)] : [given, element("span", "muted", " vs "), reference])),
  ];
}
