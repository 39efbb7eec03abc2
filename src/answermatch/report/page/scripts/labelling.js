// The labelling window, which is open while the address names a queue.

const LABEL_KEYS = new Map([["m", 1], ["y", 1], ["1", 1], ["n", 0], ["0", 0]]);
const STEP_KEYS = new Map([["arrowright", 1], ["j", 1], ["arrowleft", -1], ["k", -1]]);

const gapNote = ({ gap }) => (gap ? `Row ${count(gap)} of the draw has no label, and estimate needs it. The export keeps all the others.` : "");

class Labelling {
  constructor(labels, accuracy) {
    // `seen` is the label that the row had when it was drawn, and `given` has what U can take back.
    Object.assign(this, { labels, accuracy, queue: null, at: 0, seen: undefined, given: [] });
    // The second click of a double click would act on a row that nobody has read.
    const on = (id, action) => byId(id).addEventListener("click", (event) => event.detail > 1 || action());
    for (const queue of labels.queues) {
      on(`label-${queue.method}`, () => address.step(address.with({ label: queue.method, labels: null })));
      on(`export-${queue.method}`, () => queue.download());
      on(`clear-${queue.method}`, () => this.clear(queue));
    }
    on("match", () => this.mark(1));
    on("no-match", () => this.mark(0));
    on("undo", () => this.undo());
    on("export", () => this.queue.download());
    on("close", () => this.leave());
    byId("back").addEventListener("click", () => this.move(-1));
    byId("forward").addEventListener("click", () => this.move(1));
    byId("labelling").addEventListener("close", () => byId("labelling").open || this.leave());
    document.addEventListener("keydown", (event) => this.onKey(event));
    // After the labels' own listener.
    addEventListener("storage", () => this.followOtherTab());
  }

  show() {
    const queue = this.labels.queues.find(({ method }) => method === address.view.get("label")) ?? null;
    this.drawCounts();
    if (queue === this.queue) return;
    Object.assign(this, { queue, given: [] });
    if (!queue) return byId("labelling").close();
    byId("labelling-title").textContent = queue.method === "random" ? "Random sample" : "Undecided rows";
    byId("labelling").showModal();
    this.go(queue.nextOpen());
  }

  leave() {
    if (this.queue) address.amend(address.with({ label: null, at: "labels" }));
  }

  clear(queue) {
    if (confirm("Remove these labels from this browser? Files that you exported stay as they are.")) this.labels.clear(queue);
  }

  // Whether another tab has changed the label of the row on view. A key meant for that row must not replace it.
  followOtherTab() {
    if (!this.queue) return false;
    this.queue.load();
    const isChanged = this.queue.labelOf(this.queue.rows[this.at]) !== this.seen;
    this.given = this.given.filter(({ at, label }) => this.queue.labelOf(this.queue.rows[at]) === label);
    if (isChanged) this.go(Math.min(this.queue.nextOpen(this.at), this.queue.reach), "Another tab has changed the labels, so this is the next row without one.");
    else this.drawProgress();
    return isChanged;
  }

  mark(label) {
    const { queue, at, seen } = this;
    if (at === queue.rows.length || this.followOtherTab()) return;
    this.given.push({ at, label, before: seen });
    this.labels.set(queue, queue.rows[at], label);
    this.go(seen === undefined ? queue.nextOpen(at) : at + 1);
  }

  // Takes back the last label. After a move by hand, it removes that of the row on view.
  undo() {
    if (this.followOtherTab()) return;
    const { queue } = this;
    const nearest = queue.done.findLast((place) => place <= this.at);
    const { at, before } = this.given.pop() ?? { at: nearest };
    if (at === undefined) return;
    this.labels.set(queue, queue.rows[at], before);
    this.go(at, before === undefined ? "This row's label is removed." : "This row has its earlier label again.");
  }

  move(step) {
    this.given = [];
    this.go(Math.max(0, Math.min(this.at + step, this.queue.reach)));
  }

  go(index, notice = "") {
    Object.assign(this, { at: index, notice });
    this.draw();
  }

  draw() {
    const { queue, at } = this;
    const row = queue.rows[at];
    this.seen = queue.labelOf(row);
    const end = queue.nextOpen() === queue.rows.length ? "Every row has a label." : "That was the last row; some have no label yet.";
    const detail = () => (queue.method === "random" ? blindDetail(row) : rowDetail(row, row.verdict));
    for (const [id, value] of [["match", 1], ["no-match", 0]]) {
      byId(id).setAttribute("aria-pressed", this.seen === value);
      byId(id).disabled = !row;
    }
    this.drawProgress();
    showDetail(byId("labelling-row"), row ? detail() : [element("p", "empty", `${end} Press E to export.`)]);
    // Up and Down then scroll the response.
    (byId("labelling-row").querySelector(".response") ?? byId("labelling-row")).focus({ preventScroll: true });
  }

  drawProgress() {
    const { queue, at } = this;
    const done = queue.done.length;
    const place = queue.rows[at] ? `Row ${count(at + 1)} of ${count(queue.rows.length)} · ` : "";
    byId("progress").textContent = `${place}${count(done)} labelled`;
    // In the random sample, a change in the accuracy would give the verdict away.
    byId("so-far").textContent = queue.method === "random" ? "" : this.accuracy.brief;
    byId("back").disabled = at === 0;
    byId("forward").disabled = at >= queue.reach;
    byId("export").disabled = byId("undo").disabled = !done;
    byId("unsaved").hidden = queue.isSaved;
    const notice = [this.notice, gapNote(queue)].filter(Boolean).join(" ");
    Object.assign(byId("notice"), { textContent: notice, hidden: !notice });
  }

  drawCounts() {
    for (const queue of this.labels.queues) {
      const done = queue.done.length;
      byId(`label-${queue.method}`).disabled = !queue.rows.length;
      byId(`count-${queue.method}`).textContent = queue.rows.length ? `${count(done)} labelled` : "There are none.";
      byId(`gap-${queue.method}`).textContent = gapNote(queue);
      byId(`export-${queue.method}`).hidden = byId(`clear-${queue.method}`).hidden = !done;
    }
  }

  onKey(event) {
    if (!this.queue || !isShortcut(event)) return;
    const key = event.key.toLowerCase();
    if (STEP_KEYS.has(key)) this.move(STEP_KEYS.get(key));
    else if (event.repeat) return; // A key held down would label rows that nobody has read.
    else if (LABEL_KEYS.has(key)) this.mark(LABEL_KEYS.get(key));
    else if (key === "u") this.undo();
    else if (key === "e") byId("export").click();
    else if (key === "escape") this.leave();
    else return;
    event.preventDefault();
  }
}
