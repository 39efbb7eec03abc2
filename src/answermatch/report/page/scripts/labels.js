// The labels: two queues of rows, what the browser stores for each, their export, and the verdicts that follow.

class Queue {
  // `method` is "random" or "undecided".
  constructor(method, rows) {
    Object.assign(this, { method, rows, isSaved: true, labels: {} });
    this.key = `answermatch-labels:${about.label_format}:${about.content}:${method}`;
    this.places = new Map();
    rows.forEach((row, place) => this.places.set(row.number, place));
  }

  load() {
    if (!this.isSaved) return;
    try {
      this.labels = JSON.parse(localStorage.getItem(this.key)) ?? {};
    } catch {
      this.isSaved = false;
    }
  }

  save() {
    try {
      localStorage.setItem(this.key, JSON.stringify(this.labels));
    } catch {
      this.isSaved = false;
    }
  }

  labelOf(row) {
    return this.labels[row?.number];
  }

  // The first row from `start` on that has no label, or the end.
  nextOpen(start = 0) {
    while (this.labelOf(this.rows[start]) !== undefined) start++;
    return start;
  }

  // A random sample with rows skipped at will is no longer random.
  get reach() {
    return this.method === "random" ? (this.done.at(-1) ?? -1) + 1 : this.rows.length;
  }

  // The place of a removed label that has others after it, from 1.
  get gap() {
    return this.method === "random" && this.nextOpen() < this.reach ? this.nextOpen() + 1 : null;
  }

  // The places of the labelled rows, in order.
  get done() {
    const numbers = Object.keys(this.labels).filter((number) => this.labels[number] !== undefined);
    return numbers.flatMap((number) => this.places.get(Number(number)) ?? []).sort((a, b) => a - b);
  }

  line(row, index) {
    const { label_format: format, fingerprint: verdicts, graded, undecided, seed, signatures } = about;
    const place = this.method === "random" ? { population: graded, position: index + 1, seed } : { population: undecided };
    const added = {
      verdict: { ...row.verdict, format: about.verdict_format, signature: signatures[row.signature] },
      label: this.labelOf(row),
      draw: { format, method: this.method, verdicts, row: row.number, ...place },
    };
    const member = ([name, value]) => `${JSON.stringify(name)}:${Array.isArray(value) ? value[0] : JSON.stringify(value)}`;
    return `{${[...Object.entries(row.fields), ...Object.entries(added)].map(member).join(",")}}\n`;
  }

  download() {
    this.load();
    const lines = this.done.map((place) => this.line(this.rows[place], place));
    const file = new Blob(lines, { type: "application/jsonl" });
    fill(element("a"), { href: URL.createObjectURL(file), download: `labels-${this.method}.jsonl` }, []).click();
  }
}

// As --labels has it. "No match" does not say that an answer was given.
function labelledVerdict(verdict, label) {
  const status = label ? "correct" : verdict.status === "no_answer" ? "no_answer" : "incorrect";
  const before = verdict.decided_by === "label" ? "" : `; the grader had ${words(verdict.status)}: ${verdict.reason}`;
  const reason = `labelled here as ${label ? "a match" : "no match"}${before}`;
  return { ...verdict, status, score: label, decided_by: "label", reason, state: status === verdict.status ? verdict.state : "answered" };
}

class Labels {
  constructor(rows) {
    const byNumber = new Map(rows.map((row) => [row.number, row]));
    const random = new Queue("random", (about.draw ?? []).map((number) => byNumber.get(number)));
    const undecided = new Queue("undecided", rows.filter((row) => row.verdict.status === "undecided"));
    this.queues = about.has_verdicts ? [random, undecided] : [];
    // A label is also for the rows that cannot be told from its own.
    this.twins = groupBy(rows.filter((row) => row.twin), (row) => row.twin);
    Object.assign(this, { decided: new Set(), version: 0, onChange: () => {} });
    this.refresh();
    addEventListener("storage", () => this.refresh());
  }

  get any() {
    return this.decided.size > 0;
  }

  refresh() {
    for (const queue of this.queues) queue.load();
    for (const row of this.decided) row.labelled = null;
    this.decided = new Set();
    for (const queue of this.queues) {
      for (const own of queue.done.map((place) => queue.rows[place])) {
        for (const row of this.twins.get(own.twin) ?? [own]) {
          row.labelled = labelledVerdict(row.verdict, queue.labelOf(own));
          this.decided.add(row);
        }
      }
    }
    this.version++;
    this.onChange();
  }

  // A label of undefined removes it. A row that is labelled in both queues has the later label in both.
  set(queue, row, label) {
    for (const each of this.queues) {
      each.load();
      if (each !== queue && (label === undefined || each.labelOf(row) === undefined)) continue;
      each.labels[row.number] = label;
      each.save();
    }
    this.refresh();
  }

  clear(queue) {
    queue.labels = {};
    queue.save();
    this.refresh();
  }
}
