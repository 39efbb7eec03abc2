// The row browser: filters, a page of rows, and the chosen row. All of it is drawn from the address.

const PAGE_ROWS = 50;
const MAX_SNIPPET = 120;
const MAX_OPTIONS = 500;
// The values of these are our own words. Those of the others are the user's, and stay as they are.
const WORDED_FACETS = names("status state lost base_lost passed lost_at problem tests dropped_for");

const valueName = (name, value) => (WORDED_FACETS.has(name) ? words(value) : value);
const describe = ([name, value]) => `${words(name)}: ${valueName(name, value)}`;

class Browser {
  constructor(rows, labels, accuracy) {
    Object.assign(this, { rows, labels, accuracy, found: [], chosen: 0, search: { query: undefined, rows } });
    this.responses = groupBy(rows, (row) => row.asked);
    this.menus = new Map([...byId("filters").querySelectorAll("select")].map((menu) => [menu.id, menu]));
    for (const [name, menu] of this.menus) {
      const values = facetValues(rows, name);
      if (!values.length || values.length > MAX_OPTIONS) this.menus.delete(name);
      else fill(menu, {}, values.map((value) => new Option(valueName(name, value), value))).hidden = false;
      menu.addEventListener("change", () => address.step(address.with({ [name]: menu.value, row: null })));
    }
    byId("search").addEventListener("input", () => this.onTyping());
    byId("filters").addEventListener("submit", (event) => event.preventDefault());
    byId("reset").addEventListener("click", () => address.step(new Map()));
    byId("earlier").addEventListener("click", () => this.choose(this.first - PAGE_ROWS));
    byId("later").addEventListener("click", () => this.choose(this.first + PAGE_ROWS));
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  get first() {
    return this.chosen - (this.chosen % PAGE_ROWS);
  }

  // A search is one step, however many keys it takes.
  onTyping() {
    const view = address.with({ q: byId("search").value, row: null });
    if (address.view.has("q") && view.has("q")) address.amend(view);
    else address.step(view);
  }

  async show() {
    const { view } = address;
    const query = view.get("q");
    this.drawFilters();
    if (query !== this.search.query) {
      byId("browser").setAttribute("aria-busy", true);
      const rows = query ? await searchRows(this.rows, query, () => address.view !== view) : this.rows;
      if (!rows) return;
      this.search = { query, rows };
    }
    const key = JSON.stringify([filtersOf(view), query, view.has("labels"), this.labels.version]);
    if (key !== this.key) this.filter();
    this.key = key;
    // Behind the labelling window, the rows can wait.
    if (!view.has("label")) this.drawRows();
    byId("browser").setAttribute("aria-busy", false);
  }

  filter() {
    const filters = filtersOf(address.view);
    const isLate = ([name]) => OUTCOME_FACETS.has(name) || name === "model" || name === "run";
    const pool = narrowed(this.search.rows, filters.filter((filter) => !isLate(filter)));
    Object.assign(this, { found: narrowed(pool, filters.filter(isLate)), listed: null });
    const total = rowsOf(this.rows.length);
    const isAll = !filters.length && !this.search.query;
    byId("found").textContent = isAll ? total : `${count(this.found.length)} of ${total}`;
    const hasAccuracy = about.has_verdicts && !isAll && !filters.some(([name]) => OUTCOME_FACETS.has(name));
    byId("found-accuracy").textContent = hasAccuracy ? briefly(figuresOf(tally(this.found.map(verdictOf)))) : "";
    this.accuracy.draw(pool);
  }

  drawFilters() {
    const { view } = address;
    for (const [name, menu] of this.menus) {
      const value = view.get(name) ?? "";
      // A link may name a value that no row has.
      if (![...menu.options].some((option) => option.value === value)) menu.add(new Option(valueName(name, value), value));
      menu.value = value;
    }
    if (byId("search").value !== (view.get("q") ?? "")) byId("search").value = view.get("q") ?? "";
    const removable = (name, text) => {
      const remove = () => address.step(address.with({ [name]: null, row: null }));
      return fill(button("filter", remove, text, " ×"), { title: "Remove this filter" }, []);
    };
    const filters = filtersOf(view);
    const meanings = filters.map(([name, value]) => meaningOf(`${name} filter`) || (name !== "status" && WORDED_FACETS.has(name) && meaningOf(words(value))));
    refill(
      byId("chosen"),
      filters.filter(([name]) => !this.menus.has(name)).map((filter) => removable(filter[0], describe(filter))),
      view.has("labels") && removable("labels", "without this browser's labels"),
      meanings.filter(Boolean).map((meaning) => element("span", "muted", meaning)),
    );
    byId("reset").hidden = !filters.length && !view.has("q");
  }

  drawRows() {
    const number = Number(address.view.get("row"));
    this.chosen = Math.max(0, this.found.findIndex((row) => row.number === number));
    if (this.listed !== this.first) this.drawList();
    const [list, row] = [byId("list"), this.found[this.chosen]];
    const responses = row?.asked === undefined ? [] : this.responses.get(row.asked);
    const isQuestion = address.view.get("show") === "question";
    const other = isQuestion ? "This row alone" : `All ${count(responses.length)} responses`;
    const toggle = responses.length > 1 && fill(button("link", () => this.toggle(), other), { id: "responses" }, []);
    byId("browser").classList.toggle("wide", isQuestion);
    if (!row) showDetail(byId("detail"), [element("p", "empty", "No row fits these filters.")]);
    else showDetail(byId("detail"), isQuestion && toggle ? questionDetail(row, responses, toggle) : rowDetail(row, verdictOf(row), toggle));
    const item = list.children[this.chosen - this.first];
    if (!item) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    item.setAttribute("aria-current", true);
    if (list.contains(document.activeElement)) item.focus({ preventScroll: true });
    reveal(list, item);
  }

  redraw() {
    this.listed = null;
    this.drawRows();
  }

  choose(index) {
    const row = this.found[Math.max(0, Math.min(index, this.found.length - 1))];
    if (row) address.amend(address.with({ row: row.number }));
  }

  toggle() {
    address.step(address.with({ show: address.view.has("show") ? null : "question" }));
  }

  drawList() {
    const [list, first] = [byId("list"), this.first];
    const rows = this.found.slice(first, first + PAGE_ROWS);
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...rows.map((row, at) => button("item", () => this.choose(first + at), listItem(row))));
    markHits(list, searched());
    if (hadFocus) list.focus({ preventScroll: true });
    byId("range").textContent = rows.length ? `${count(first + 1)} to ${count(first + rows.length)}` : "";
    byId("earlier").disabled = first === 0;
    byId("later").disabled = first + PAGE_ROWS >= this.found.length;
    this.listed = first;
  }

  onKey(event) {
    if (event.key === "Enter" && event.target === byId("search")) byId("list").focus({ preventScroll: true });
    if (!isShortcut(event) || address.view.has("label")) return;
    const inList = byId("list").contains(event.target);
    const key = event.key.toLowerCase();
    const step = { j: 1, k: -1, arrowdown: inList && 1, arrowup: inList && -1 }[key];
    if (!step && key !== "/" && key !== "a") return;
    event.preventDefault();
    // A menu that kept the focus would take the letter for the start of a value.
    byId(key === "/" ? "search" : "list").focus({ preventScroll: key !== "/" });
    if (step) this.choose(this.chosen + step);
    else if (key === "a") byId("responses")?.click();
  }
}

// Of a worked solution, its last box.
function gist(reference) {
  const start = reference.lastIndexOf("\\boxed{");
  const end = start < 0 ? -1 : endOfGroup(reference, start + 6);
  return end < 0 ? reference : reference.slice(start + 7, end - 1);
}

const snippet = (row, text) => (text.length > MAX_SNIPPET ? `${text.slice(0, MAX_SNIPPET)}…` : valueOf(row, text));

function given(row) {
  const { status, answer, state } = row.verdict;
  return status === "no_answer" || !answer ? absent(words(state && state !== "answered" ? state : "no answer")) : snippet(row, answer);
}

function listItem(row) {
  const verdict = verdictOf(row);
  const reference = snippet(row, gist(row.references?.[0] ?? shown(row, "reference")));
  const compared = () => [given(row), shown(row, "reference") && [element("span", "muted", " vs "), reference]];
  const line = verdict.status === "error" ? absent(verdict.reason) : about.answer_title ? compared() : snippet(row, shown(row, "question"));
  return [element("span", "head", heading(row, verdict)), element("span", "line", line)];
}
