// A queue of rows to label, its labels in the browser's storage, and their export.

class Queue {
  // `method` is "random" or "undecided".
  constructor(method, rows) {
    Object.assign(this, { method, rows, isSaved: true });
    this.key = `answermatch-labels:${about.label_format}:${about.content}:${method}`;
    this.labels = {};
    this.load();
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

  labelAt(index) {
    return this.labels[this.rows[index]?.number];
  }

  // A label of undefined removes it.
  set(index, label) {
    this.load(); // Another tab may have added labels.
    this.labels[this.rows[index].number] = label;
    this.save();
  }

  clear() {
    this.labels = {};
    this.save();
  }

  get firstOpen() {
    const index = this.rows.findIndex((row) => this.labels[row.number] === undefined);
    return index < 0 ? this.rows.length : index;
  }

  // A random sample with a row left out is no longer random, so nothing past a gap can be reached or exported.
  get reach() {
    return this.method === "random" ? this.firstOpen : this.rows.length;
  }

  get labelled() {
    return this.rows.slice(0, this.reach).filter((row) => this.labels[row.number] !== undefined);
  }

  line(row, index) {
    const { label_format: format, fingerprint: verdicts, graded, undecided, seed, signatures } = about;
    const place = this.method === "random" ? { population: graded, position: index + 1, seed } : { population: undecided };
    const added = {
      verdict: { ...row.verdict, format: about.verdict_format, signature: signatures[row.signature] },
      label: this.labels[row.number],
      draw: { format, method: this.method, verdicts, row: row.number, ...place },
    };
    const member = ([name, value]) => `${JSON.stringify(name)}:${Array.isArray(value) ? value[0] : JSON.stringify(value)}`;
    return `{${[...Object.entries(row.fields), ...Object.entries(added)].map(member).join(",")}}\n`;
  }

  download() {
    this.load();
    const file = new Blob(this.labelled.map((row, index) => this.line(row, index)), { type: "application/jsonl" });
    fill(element("a"), { href: URL.createObjectURL(file), download: `labels-${this.method}.jsonl` }, []).click();
  }
}

function makeQueues(rows) {
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  return [
    new Queue("random", about.draw.map((number) => byNumber.get(number))),
    new Queue("undecided", rows.filter((row) => row.verdict.status === "undecided")),
  ];
}
