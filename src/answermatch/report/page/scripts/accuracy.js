// The accuracy panel, which follows the filters and the labels. The template draws it for all the rows as graded, and
// leaves slots for this to fill.

const Z_95 = 1.959963984540054;
// An accuracy among the incorrect rows would say nothing, nor would one among the first rows of some questions.
const OUTCOME_FACETS = names("status state credit graded pair samples");
const STATUSES = names("correct incorrect undecided no_answer error");

// Counts by status, by the state of a row with no answer, and by the guess for an undecided one.
function tally(verdicts, counts = {}, amount = 1) {
  for (const verdict of verdicts) {
    const { status } = verdict;
    counts[status] = (counts[status] ?? 0) + amount;
    const part = status === "no_answer" ? stateOf(verdict) : status === "undecided" && creditOf(verdict);
    if (part) counts[part] = (counts[part] ?? 0) + amount;
  }
  return counts;
}

// `whole` also counts the rows that a sampled page does not hold.
function withLabels(whole, labelled) {
  return tally(labelled.map(verdictOf), tally(labelled.map((row) => row.verdict), { ...whole }, -1));
}

function figuresOf({ correct = 0, incorrect = 0, undecided = 0, no_answer: unanswered = 0, right = 0 }) {
  const [graded, credited] = [correct + incorrect + undecided + unanswered, correct + right];
  const isGuessed = undecided > 0.1 * graded || 2 * undecided > credited;
  return { graded, credited, undecided, isGuessed, accuracy: credited / graded, range: [correct / graded, (correct + undecided) / graded] };
}

function wilson(successes, trials) {
  const square = Z_95 ** 2;
  const centre = (successes + square / 2) / (trials + square);
  const margin = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + square / 4)) / (trials + square);
  return [successes ? centre - margin : 0, successes < trials ? centre + margin : 1];
}

// As stats.intervals.over_questions has it.
function intervalOf(rows) {
  const graded = rows.filter((row) => verdictOf(row).status !== "error");
  const pointsOf = (some) => some.filter((row) => verdictOf(row).score >= 0.5).length;
  const questions = [...groupBy(graded, (row) => row.cluster).values()];
  const [size, points] = [questions.length, pointsOf(graded)];
  if (size === graded.length) return wilson(points, size);
  const value = points / graded.length;
  const variance = questions.reduce((sum, own) => sum + (pointsOf(own) - value * own.length) ** 2, 0) / graded.length ** 2;
  const centre = (value * size + 0.5) / (size + 1);
  const spread = (size * (size * variance + (value - centre) ** 2) + (centre ** 2 + (1 - centre) ** 2) / 2) / (size + 1);
  const trials = Math.min((size * centre * (1 - centre)) / spread, graded.length);
  return wilson(value * trials, trials);
}

function filtersFor(key) {
  if (key === "graded") return { graded: "yes" };
  if (STATUSES.has(key)) return { status: key };
  return key === "right" || key === "wrong" ? { status: "undecided", credit: key } : { status: "no_answer", state: key };
}

class Accuracy {
  constructor(labels) {
    this.labels = labels;
    this.panel = byId("live");
    this.asGraded = this.panel?.cloneNode(true);
  }

  get labelled() {
    return address.view.has("labels") ? [] : [...this.labels.decided];
  }

  // `pool` has the rows that fit every filter but those on the outcome, the model and the run.
  draw(pool) {
    if (!this.panel) return;
    const { view } = address;
    const filters = filtersOf(view).filter(([name]) => !OUTCOME_FACETS.has(name));
    const isFiltered = filters.length > 0 || view.has("q");
    const { labelled } = this;
    if (this.isChanged) this.panel.replaceChildren(...this.asGraded.cloneNode(true).childNodes);
    this.isChanged = isFiltered || this.labels.any;
    if (!this.isChanged) return;

    const kept = new Map([...filters, ...[...view].filter(([name]) => name === "q" || name === "labels")]);
    const within = (...facets) => narrowed(pool, filters.filter(([name]) => facets.includes(name)));
    // The table of models keeps all of them when one is chosen, and so does that of runs.
    const others = { model: "run", run: "model" };
    const groups = {};
    const groupsOf = (facet) => (groups[facet] ??= groupBy(within(others[facet]), (row) => row[facet]));
    for (const box of this.panel.querySelectorAll("[data-whole]")) {
      const { facet, value, whole } = box.dataset;
      const rows = facet ? (groupsOf(facet).get(value) ?? []) : within("model", "run");
      const counts = isFiltered ? tally(rows.map(verdictOf)) : withLabels(JSON.parse(whole), labelled.filter((row) => !facet || row[facet] === value));
      this.fillSlots(box, counts, facet ? changed(kept, { [facet]: value }) : kept, rows);
      if (facet) Object.assign(box, { hidden: !rows.length && isFiltered, className: view.get(facet) === value ? "chosen" : "" });
      else if (isFiltered || labelled.length) this.drawHeadline(figuresOf(counts), rows, isFiltered);
    }
    const chosen = [...filters.map(describe), view.has("q") && `search: ${view.get("q")}`].filter(Boolean).join("; ");
    const clear = fill(element("a", "", "Show all"), { href: hashOf(changed(new Map(), { at: this.panel.parentNode.id })) }, []);
    const said = [
      isFiltered && [`Only the rows${about.is_sampled ? " of this page's sample" : ""} with ${chosen}. `, clear, " "],
      labelled.length && `Labels from this browser decide ${rowsOf(labelled.length)}.`,
    ];
    refill(byId("scope"), said).hidden = !isFiltered && !labelled.length;
  }

  fillSlots(box, counts, view, rows) {
    const { graded, accuracy } = figuresOf(counts);
    const countOf = (key, from = counts) => (key === "graded" ? figuresOf(from).graded : (from[key] ?? 0));
    const inPage = about.is_sampled ? tally(rows.map(verdictOf)) : counts;
    for (const slot of box.querySelectorAll("[data-count]")) {
      const { count: key, text = count(countOf(key)) } = slot.dataset;
      const link = { href: hashOf(changed(view, filtersFor(key))), "data-rows": countOf(key, inPage) };
      refill(slot, link["data-rows"] ? fill(element("a", "", text), link, []) : text);
    }
    for (const slot of box.querySelectorAll("[data-share]")) slot.textContent = percent(slot.dataset.share ? countOf(slot.dataset.share) / graded : accuracy);
    for (const slot of box.querySelectorAll("[data-if]")) slot.hidden = !countOf(slot.dataset.if);
    for (const slot of box.querySelectorAll("[data-width]")) {
      const size = countOf(slot.dataset.width) - (slot.dataset.width === "no_answer" ? countOf("cut_off") : 0);
      Object.assign(slot, { hidden: !size }).style.width = `${(100 * size) / (graded || 1)}%`;
    }
  }

  drawHeadline({ graded, credited, undecided, isGuessed, accuracy, range }, rows, isFiltered) {
    const several = (name) => (isFiltered ? new Set(rows.map((row) => row[name]).filter(Boolean)) : INDEX.get(name))?.size;
    const pooled = ["model", "run"].map((name) => [several(name), name]).filter(([size]) => size > 1).map(([size, name]) => `${count(size)} ${name}s`);
    const together = pooled.length ? `, over ${pooled.join(" and ")} together` : "";
    // A sample cannot give the interval of all the rows.
    const hasInterval = graded && !together && (isFiltered || !about.is_sampled);
    const lines = isGuessed
      ? [`${count(undecided)} of ${rowsOf(graded)} undecided: label them to settle it`, `The best guess is ${percent(accuracy)}${together}`]
      : [
          `${count(credited)} of ${rowsOf(graded)}${together}${hasInterval ? ` · 95% interval ${percentRange(intervalOf(rows))}` : ""}`,
          undecided && `${percentRange(range)}, depending on the undecided rows`,
        ];
    byId("accuracy-figure").textContent = isGuessed ? percentRange(range) : percent(accuracy);
    refill(byId("accuracy-words"), graded ? lines[0] : "No graded row fits.", lines[1] && [element("br"), lines[1]]);
  }

  // Of all the rows, in a few words.
  get brief() {
    if (!this.panel) return "";
    const whole = JSON.parse(this.asGraded.querySelector("[data-whole]").dataset.whole);
    return briefly(figuresOf(withLabels(whole, this.labelled)));
  }
}

function briefly({ graded, accuracy, undecided, range }) {
  return graded ? `accuracy ${percent(accuracy)}${undecided ? ` (could be ${percentRange(range)})` : ""}` : "";
}
