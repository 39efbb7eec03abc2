// Why a row has its verdict: the reason, what others said of it, and the answer beside the reference, part by part.

const CODE_KINDS = names("fields set list tool_calls code patch");
const MAX_PARTS = 50;
const PART_MATCHES = {
  same: ["correct", "same"],
  different: ["incorrect", "differs"],
  granted: ["undecided", "likely the same"],
  partly: ["undecided", "partly the same"],
  unknown: ["undecided", "not sure"],
};
const PROBLEMS = {
  value: "another value",
  type: "another type",
  tool: "another tool",
  order: "another order",
  length: "another length",
  extra: "not wanted",
  unsure: "not sure",
};

const explained = (node, term) => fill(node, meaningOf(term) ? { title: meaningOf(term) } : {}, []);
const chip = (tone, text = words(tone)) => explained(element("span", `chip ${tone}`, text), about.has_verdicts ? text : "");
const block = (title, ...content) => element("div", "block", element("h4", "", title), ...content);
const absent = (text) => element("span", "absent", text);
const isCode = (row) => CODE_KINDS.has(row.verdict.kind);
const valueOf = (row, text) => (isCode(row) ? [element("code", "", text)] : richValue(text));
const textOf = (value) => (typeof value === "string" ? value : JSON.stringify(value));

// The row's own label, and the score in its log.
function opinions(row) {
  const said = ([who, isMatch]) => element("span", `chip outline ${isMatch ? "correct" : "incorrect"}`, `${who}: ${isMatch ? "match" : "no match"}`);
  return (row.opinions ?? []).map(said);
}

function facts(entries) {
  const given = entries.filter(([, value]) => value);
  const fact = ([name, value]) => element("div", "", explained(element("dt", "", name), name.toLowerCase()), element("dd", "", value));
  return element("dl", "facts", given.map(fact));
}

function verdictBlock(row, verdict) {
  const { status, score, state, details } = verdict;
  const guess = `${score?.toFixed(2)}, guessed ${score >= 0.5 ? "right" : "wrong"}`;
  const known = facts([
    ["Decided by", verdict.decided_by],
    ["Read by", verdict.read_by],
    ["State", state && state !== "answered" && explained(element("span", "", words(state)), words(state))],
    ["Kind", verdict.kind],
    ["Chance of a match", status === "undecided" && !row.pool && guess],
    ["Tests passed", details?.tests?.total && `${details.tests.passed} of ${details.tests.total}`],
    ...(row.facts ?? []),
  ]);
  return element("div", `why ${status}`, element("p", "reason", verdict.reason), known, checks(details));
}

// The stages of a tool call. Of code, the aspects that it failed.
function checks(details) {
  const stages = Object.entries(details?.funnel ?? {});
  const failedAt = stages.findIndex(([, passed]) => !passed);
  const reached = failedAt < 0 ? stages : stages.slice(0, failedAt + 1);
  const aspects = Object.entries(details?.aspects ?? {}).filter(([, aspect]) => aspect?.passed === false);
  const chips = [
    ...reached.map(([name, passed]) => chip(passed ? "correct" : "incorrect", `${passed ? "✓" : "✗"} ${words(name)}`)),
    ...aspects.map(([name, { breaking, note }]) => fill(chip(breaking ? "incorrect" : "no_answer", `✗ ${name}`), { title: note ?? "" }, [])),
  ];
  return chips.length ? element("p", "checks", chips) : null;
}

// Each is a name, the reference's value, the answer's, and a tone with its word.
function partsOf({ details }) {
  const listed = (items, key) => (Array.isArray(items) ? items.filter((item) => typeof item?.[key] === "string") : []);
  const written = (value) => (value === undefined ? null : JSON.stringify(value));
  const ofPart = ({ label, reference, answer, match }, at) => {
    const outcome = answer == null ? ["incorrect", "missing"] : (PART_MATCHES[match] ?? PART_MATCHES.unknown);
    return [label || `${at + 1}`, reference, answer, outcome];
  };
  const ofDifference = ({ path, expected, given, problem }) => {
    const outcome = [problem === "unsure" ? "undecided" : "incorrect", PROBLEMS[problem] ?? words(`${problem}`)];
    return [path === "$" ? "whole" : path, written(expected), written(given), outcome];
  };
  return [...listed(details?.parts, "match").map(ofPart), ...listed(details?.differences, "problem").map(ofDifference)];
}

function partsBlock(row) {
  const parts = partsOf(row.verdict);
  if (!parts.length) return null;
  const cell = (text) => element("td", "", text == null ? absent("none") : valueOf(row, textOf(text)));
  const line = ([name, reference, answer, [tone, word]]) => {
    const cells = [cell(reference), cell(answer)];
    if (tone !== "correct" && reference != null && answer != null) markDifference(...cells);
    return element("tr", "", element("th", "", name), cells, element("td", "", chip(tone, word)));
  };
  const headings = [row.verdict.details.parts ? "Part" : "Difference", "Reference", "Answer", ""].map((name) => element("th", "", name));
  const body = element("tbody", "", parts.slice(0, MAX_PARTS).map(line));
  const more = parts.length > MAX_PARTS && element("p", "remark", `These are the first ${MAX_PARTS} of ${count(parts.length)}.`);
  return element("div", "parts", element("table", "prose", element("thead", "", element("tr", "", headings)), body), more);
}
