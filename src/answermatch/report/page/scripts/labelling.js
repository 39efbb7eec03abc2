// The labelling window.

const LABEL_KEYS = new Map([["m", 1], ["y", 1], ["1", 1], ["n", 0], ["0", 0]]);
const STEP_KEYS = new Map([["arrowright", 1], ["j", 1], ["arrowleft", -1], ["k", -1]]);

class Labelling {
  constructor(queues) {
    Object.assign(this, { queues, queue: null, at: 0 });
    const on = (id, action) => byId(id).addEventListener("click", action);
    for (const queue of queues) {
      on(`label-${queue.method}`, () => this.open(queue));
      on(`export-${queue.method}`, () => queue.download());
      on(`clear-${queue.method}`, () => this.clear(queue));
    }
    on("match", () => this.mark(1));
    on("no-match", () => this.mark(0));
    on("back", () => this.go(this.at - 1));
    on("forward", () => this.go(this.at + 1));
    on("export", () => this.queue.download());
    on("close", () => byId("labelling").close());
    document.addEventListener("keydown", (event) => this.onKey(event));
    this.drawCounts();
  }

  open(queue) {
    this.queue = queue;
    queue.load();
    byId("labelling-title").textContent = queue.method === "random" ? "Random sample" : "Undecided rows";
    byId("labelling").showModal();
    this.go(queue.firstOpen);
  }

  clear(queue) {
    if (confirm("Remove these labels from this browser? Files that you exported stay as they are.")) queue.clear();
    this.drawCounts();
  }

  mark(label) {
    if (this.at === this.queue.rows.length) return;
    this.queue.set(this.at, label);
    this.go(label === undefined ? this.at : this.at + 1);
  }

  go(index) {
    this.at = Math.max(0, Math.min(index, this.queue.reach));
    this.draw();
    this.drawCounts();
  }

  draw() {
    const { queue, at } = this;
    const [row, label, done] = [queue.rows[at], queue.labelAt(at), queue.labelled.length];
    const end = done === queue.rows.length ? "Every row has a label." : "That was the last row; some have no label yet.";
    const detail = queue.method === "random" ? blindDetail : rowDetail;
    showDetail(byId("labelling-row"), row ? detail(row) : [element("p", "empty", `${end} Press E to export.`)]);
    const place = row ? `Row ${count(at + 1)} of ${count(queue.rows.length)} · ` : "";
    byId("progress").textContent = `${place}${count(done)} labelled`;
    for (const [id, value] of [["match", 1], ["no-match", 0]]) {
      byId(id).setAttribute("aria-pressed", label === value);
      byId(id).disabled = !row;
    }
    byId("back").disabled = at === 0;
    byId("forward").disabled = at >= queue.reach;
    byId("export").disabled = !done;
    byId("unsaved").hidden = queue.isSaved;
    // Up and Down then scroll the response.
    (byId("labelling-row").querySelector(".response") ?? byId("labelling-row")).focus({ preventScroll: true });
  }

  drawCounts() {
    for (const queue of this.queues) {
      const done = queue.labelled.length;
      byId(`label-${queue.method}`).disabled = !queue.rows.length;
      byId(`count-${queue.method}`).textContent = queue.rows.length ? `${count(done)} labelled` : "There are none.";
      byId(`export-${queue.method}`).hidden = byId(`clear-${queue.method}`).hidden = !done;
    }
  }

  onKey(event) {
    if (!byId("labelling").open || !isShortcut(event)) return;
    const key = event.key.toLowerCase();
    if (STEP_KEYS.has(key)) this.go(this.at + STEP_KEYS.get(key));
    else if (event.repeat) return; // A key held down would label rows that nobody has read.
    else if (LABEL_KEYS.has(key)) this.mark(LABEL_KEYS.get(key));
    else if (key === "u") this.mark(undefined);
    else if (key === "e") byId("export").click();
    else return;
    event.preventDefault();
  }
}
