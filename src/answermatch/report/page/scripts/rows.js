// The embedded rows: loading, reading and filtering them, a slice of time at once.

const SLICE_MS = 12;
const about = JSON.parse(byId("about").textContent);
// For each facet, the rows that have each value: as the gaps between their places.
const INDEX = new Map(Object.entries(about.index).map(([name, values]) => [name, new Map(values)]));
const meaningOf = (term) => (Object.hasOwn(about.terms, term) ? about.terms[term] : "");

// A field is its text, or a list that holds its JSON: parsing that would round long numbers.
const sourceOf = (value) => (Array.isArray(value) ? value[0] : (value ?? ""));
const shown = (row, name) => row.shown?.[name] ?? sourceOf(row.fields[name]);
const verdictOf = (row) => (row.labelled && !address.view.has("labels") ? row.labelled : row.verdict);
const stateOf = ({ status, state }) => state ?? (status === "no_answer" ? "no_final_answer" : "");
const creditOf = ({ status, score }) => (status === "error" || status === "no_answer" ? "" : score >= 0.5 ? "right" : "wrong");

// These are not in the index, since a label changes them. Or they are, and are quicker to ask of the row.
const OWN_FACETS = new Map([
  ["status", (row) => verdictOf(row).status],
  ["state", (row) => stateOf(verdictOf(row))],
  ["credit", (row) => creditOf(verdictOf(row))],
  ["graded", (row) => (verdictOf(row).status === "error" ? "" : "yes")],
  ["rule", (row) => verdictOf(row).decided_by],
  ["model", (row) => row.model],
  ["run", (row) => row.run],
]);

function placesOf(name, value) {
  let place = 0;
  return (INDEX.get(name)?.get(value) ?? []).map((gap) => (place += gap));
}

async function loadRows(onProgress) {
  const rows = [];
  for (const chunk of document.querySelectorAll("script.rows")) {
    for (const row of JSON.parse(chunk.textContent)) rows.push(row);
    chunk.remove();
    onProgress(rows.length);
    await pause();
  }
  rows.forEach((row, place) => Object.assign(row, { place, labelled: null }));
  for (const name of ["model", "run", "system"]) {
    for (const value of INDEX.get(name)?.keys() ?? []) for (const place of placesOf(name, value)) rows[place][name] = value;
  }
  return rows;
}

function facetValues(rows, name) {
  const values = OWN_FACETS.has(name) ? new Set(rows.map(OWN_FACETS.get(name))) : (INDEX.get(name)?.keys() ?? []);
  // A label can give a row either of these.
  if (name === "status" && about.has_verdicts) values.add("correct").add("incorrect");
  return [...values].filter(Boolean).sort(new Intl.Collator("en", { numeric: true }).compare);
}

function testFor([name, value]) {
  const valueOfRow = OWN_FACETS.get(name);
  if (valueOfRow) return (row) => valueOfRow(row) === value;
  const places = new Set(placesOf(name, value));
  return (row) => places.has(row.place);
}

const narrowed = (rows, filters) => filters.map(testFor).reduce((left, fits) => left.filter(fits), rows);

// Every word, or "quoted phrase", must stand somewhere in the row.
function searchPatterns(query = "") {
  const terms = [...query.matchAll(/"([^"]+)"|\S+/g)].map((match) => match[1] ?? match[0]);
  return terms.map((term) => new RegExp(term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i"));
}

function mentions(row, pattern) {
  for (const name in row.fields) if (pattern.test(sourceOf(row.fields[name]))) return true;
  for (const name in row.shown) if (pattern.test(row.shown[name])) return true;
  if (row.pool?.some((group) => group.candidates.some(({ text }) => pattern.test(text)))) return true;
  return pattern.test(row.verdict.reason) || pattern.test(row.verdict.answer ?? "");
}

// Null if `isStale` says that a later search has begun.
async function searchRows(rows, query, isStale) {
  const patterns = searchPatterns(query);
  const found = [];
  let deadline = performance.now() + SLICE_MS;
  for (const row of rows) {
    if (patterns.every((pattern) => mentions(row, pattern))) found.push(row);
    if (row.place % 64 === 0 && performance.now() > deadline) {
      await pause();
      if (isStale()) return null;
      deadline = performance.now() + SLICE_MS;
    }
  }
  return found;
}
