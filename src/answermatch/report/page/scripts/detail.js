// One row in full.

const MAX_SHOWN = 20000;
const MAIN_FIELDS = names("id model question choices reference response");
const CODE_KINDS = names("fields set list tool_calls code patch");

const chip = (status) => element("span", `chip ${status}`, words(status));
const rowName = (row) => shown(row, "id") || `Row ${count(row.number)}`;
const origin = (row) => [FACETS.model(row), FACETS.run(row)].filter(Boolean).join(" · ");
const heading = (row) => [chip(row.verdict.status), element("span", "name", rowName(row)), element("span", "muted", origin(row))];
const isCode = (row) => CODE_KINDS.has(row.verdict.kind);
const valueOf = (row, text) => (isCode(row) ? [element("code", "", text)] : richValue(text));
const block = (title, ...content) => element("div", "block", element("h4", "", title), ...content);
const absent = (text) => element("span", "absent", text);

// Of a very long text, the part around the span, until the rest is asked for.
function passage(text, draw, span = null) {
  const box = element("div", "passage");
  box.dir = "auto";
  if (text.length <= MAX_SHOWN) return fill(box, {}, draw(text, span));
  const start = Math.max(0, Math.min((span?.[0] ?? text.length) - MAX_SHOWN / 2, text.length - MAX_SHOWN));
  const showAll = () => box.replaceChildren(...highlighted(text, 0, text.length, span));
  const offer = `Characters ${count(start + 1)} to ${count(start + MAX_SHOWN)} of ${count(text.length)}. Show all`;
  const part = draw(text.slice(start, start + MAX_SHOWN), span && span.map((place) => place - start));
  return fill(box, {}, [button("link more", showAll, offer), part]);
}

function questionBlock(row) {
  const question = shown(row, "question");
  const options = row.choices?.map((choice) => element("li", "", richValue(choice)));
  if (!question && !options) return null;
  const body = passage(question, richText);
  return block("Question", fill(body, { class: "passage question" }, [options && element("ol", "choices", options)]));
}

// A reference or an answer. An option's letter is followed by its text.
function valuePassage(row, text) {
  const option = /^[A-Z]$/.test(text) && row.verdict.kind === "choice" && row.choices?.[text.charCodeAt(0) - 65];
  const box = passage(text, (part) => (part ? valueOf(row, part) : [absent("none")]));
  return fill(box, {}, [option && element("span", "option muted", richValue(option))]);
}

function referenceBlock(row) {
  const references = row.references ?? [shown(row, "reference")];
  const lines = references.map((text) => valuePassage(row, text));
  return block(references.length > 1 ? "Reference (any of these)" : "Reference", element("div", "values", lines));
}

const answerBlock = (row) => block("Answer read", element("div", "values", valuePassage(row, row.verdict.answer ?? "")));

function responseBlock(row, span) {
  const text = shown(row, "response");
  const asCode = (part, place) => [element("code", "", highlighted(part, 0, part.length, place))];
  const body = text.trim() ? passage(text, isCode(row) ? asCode : richText, span) : passage("", () => [absent("empty")]);
  return block("Response", fill(body, { class: "passage response", tabindex: 0 }, []));
}

function facts(entries) {
  const given = entries.filter(([, value]) => value);
  const fact = ([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value));
  return element("dl", "facts", given.map(fact));
}

function verdictBlock({ verdict, differs }) {
  const guess = `${verdict.score?.toFixed(2)}, counted as ${verdict.score >= 0.5 ? "a match" : "no match"}`;
  return element(
    "div",
    `why ${verdict.status}`,
    element("p", "reason", verdict.reason),
    facts([
      ["Decided by", verdict.decided_by],
      ["Read by", verdict.read_by],
      ["State", verdict.state && words(verdict.state)],
      ["Kind", verdict.kind],
      ["Chance of a match", verdict.status === "undecided" && guess],
      ["Differs from", differs],
    ]),
  );
}

function folded(title, entries) {
  const cut = (text) => (text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);
  const list = facts(entries.map(([name, text]) => [name, cut(text)]));
  return list.children.length ? element("details", "", element("summary", "", title), list) : null;
}

function extras(row) {
  const asText = ([name, value]) => [words(name), typeof value === "string" ? value : JSON.stringify(value)];
  const others = Object.entries(row.fields).filter(([name]) => !MAIN_FIELDS.has(name));
  return [
    folded("Details of the verdict", Object.entries(row.verdict.details ?? {}).map(asText)),
    folded("Other columns", others.map(([name, value]) => [name, sourceOf(value)])),
  ];
}

function rowDetail(row) {
  return [
    element("h3", "", heading(row)),
    verdictBlock(row),
    questionBlock(row),
    element("div", "pair", referenceBlock(row), answerBlock(row)),
    responseBlock(row, row.span),
    ...extras(row),
  ];
}

// Nothing that hints at the verdict: not the span, the model, or columns that may hold other labels.
const blindDetail = (row) => [questionBlock(row), referenceBlock(row), responseBlock(row, null)];

function showDetail(box, parts) {
  box.replaceChildren(...parts.filter(Boolean));
  box.scrollTop = 0;
  const response = box.querySelector(".response");
  if (!response) return;
  // A worked solution has its answer at the end, and so, most likely, has a response with no span.
  const solution = box.querySelector(".values:has(math [style*=border])");
  if (solution) solution.scrollTop = solution.scrollHeight;
  const mark = response.querySelector(".read");
  const offset = mark ? mark.getBoundingClientRect().top - response.getBoundingClientRect().top : response.scrollHeight;
  response.scrollTop = offset - response.clientHeight / 2;
}
