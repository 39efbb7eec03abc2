// The embedded rows: loading, reading and filtering them, a slice of time at once.

const SLICE_MS = 12;
const about = JSON.parse(byId("about").textContent);

// A field is its text, or a list that holds its JSON: parsing that would round long numbers.
const sourceOf = (value) => (Array.isArray(value) ? value[0] : (value ?? ""));
const shown = (row, name) => row.shown?.[name] ?? sourceOf(row.fields[name]);

const FACETS = {
  status: (row) => row.verdict.status,
  model: (row) => shown(row, "model"),
  run: (row) => (about.runs.length > 1 ? about.runs[row.run] : ""),
  state: (row) => row.verdict.state ?? "",
  rule: (row) => row.verdict.decided_by,
  differs: (row) => (row.differs ? `differs from ${row.differs}` : ""),
};

async function loadRows(onProgress) {
  const rows = [];
  for (const chunk of document.querySelectorAll("script.rows")) {
    for (const row of JSON.parse(chunk.textContent)) rows.push(row);
    chunk.remove();
    onProgress(rows.length);
    await pause();
  }
  return rows;
}

function facetValues(rows, name) {
  const values = new Set(rows.map(FACETS[name]));
  values.delete("");
  return [...values].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

// Every word, or "quoted phrase", must stand somewhere in the row.
function searchPatterns(query) {
  const terms = [...query.matchAll(/"([^"]+)"|\S+/g)].map((match) => match[1] ?? match[0]);
  return terms.map((term) => new RegExp(term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i"));
}

function mentions(row, pattern) {
  for (const name in row.fields) if (pattern.test(sourceOf(row.fields[name]))) return true;
  for (const name in row.shown) if (pattern.test(row.shown[name])) return true;
  return pattern.test(row.verdict.reason) || pattern.test(row.verdict.answer ?? "");
}

// Null if `isStale` says that a later search has begun.
async function filterRows(rows, chosen, query, isStale) {
  const facets = Object.entries(chosen).filter(([, value]) => value);
  const patterns = searchPatterns(query);
  const found = [];
  let deadline = performance.now() + SLICE_MS;
  for (const [index, row] of rows.entries()) {
    const fits = facets.every(([name, value]) => FACETS[name](row) === value);
    if (fits && patterns.every((pattern) => mentions(row, pattern))) found.push(row);
    if (index % 64 === 0 && performance.now() > deadline) {
      await pause();
      if (isStale()) return null;
      deadline = performance.now() + SLICE_MS;
    }
  }
  return found;
}
