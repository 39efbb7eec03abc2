// One row in full.

const MAX_SHOWN = 20000;
const MAIN_FIELDS = names("id model question choices reference response");

const rowName = (row) => shown(row, "id") || `Row ${count(row.number)}`;
const origin = (row) => [row.model, row.run].filter(Boolean).join(" · ");
const withoutBlankEnds = (text) => text.replace(/^\s*\n/, "").trimEnd();
const searched = () => (address.view.has("label") ? [] : searchPatterns(address.view.get("q")));

function heading(row, verdict, ...beside) {
  const from = fill(element("span", "origin muted", origin(row)), { title: origin(row) }, []);
  return [chip(verdict.status), ...beside, element("span", "name", rowName(row)), from];
}

// Of a very long text, the part around the search's match or the span, until the rest is asked for.
function passage(text, draw, span = null) {
  const box = element("div", "passage");
  box.dir = "auto";
  if (text.length <= MAX_SHOWN) return fill(box, {}, draw(text, span));
  const centre = searched().map((pattern) => text.search(pattern)).find((place) => place >= 0) ?? span?.[0] ?? text.length;
  const start = Math.max(0, Math.min(centre - MAX_SHOWN / 2, text.length - MAX_SHOWN));
  const showAll = () => box.replaceChildren(...highlighted(text, 0, text.length, span));
  const offer = `Characters ${count(start + 1)} to ${count(start + MAX_SHOWN)} of ${count(text.length)}. Show all`;
  const part = draw(text.slice(start, start + MAX_SHOWN), span && span.map((place) => place - start));
  return fill(box, {}, [button("link more", showAll, offer), part]);
}

function questionBlock(row) {
  const question = withoutBlankEnds(shown(row, "question"));
  const options = row.choices?.map((choice) => element("li", "", richValue(choice)));
  if (!question && !options) return null;
  const body = passage(question, richText);
  return block("Question", fill(body, { class: "passage question" }, [options && element("ol", "choices", options)]));
}

// A reference or an answer. An option's letter is followed by its text.
function valuePassage(row, text) {
  const option = /^[A-Z]$/.test(text) && row.verdict.kind === "choice" && row.choices?.[text.charCodeAt(0) - 65];
  const box = passage(withoutBlankEnds(text), (part) => [part ? element("span", "value", valueOf(row, part)) : absent("none")]);
  return fill(box, {}, [option && element("span", "option muted", richValue(option))]);
}

function referenceBlock(row) {
  const references = row.references ?? [shown(row, "reference")];
  const lines = references.map((text) => valuePassage(row, text));
  return block(references.length > 1 ? "Reference (any of these)" : "Reference", element("div", "values", lines));
}

function answerBeside(row) {
  const reference = referenceBlock(row);
  if (!about.answer_title) return reference;
  const answer = block(about.answer_title, element("div", "values", valuePassage(row, row.verdict.answer ?? "")));
  const [wanted, given] = [reference, answer].map((side) => [...side.querySelectorAll(".option, .value:last-child")]);
  const isInDoubt = ["incorrect", "undecided"].includes(row.verdict.status) && !partsOf(row.verdict).length;
  if (isInDoubt && wanted.length === 1 && given.length) markDifference(wanted[0], given[0]);
  return element("div", "pair", reference, answer);
}

function responsePassage(row, text, span) {
  const asCode = (part, place) => [element("code", "", highlighted(part, 0, part.length, place))];
  const body = text.trim() ? passage(text, isCode(row) ? asCode : richValue, span) : passage("", () => [absent("empty")]);
  return fill(body, { class: `passage response${text.length < 200 && text.split("\n").length < 4 ? " short" : ""}`, tabindex: 0 }, []);
}

const responseBlock = (row, span) => block("Response", responsePassage(row, shown(row, "response"), span));

function folded(title, entries) {
  const cut = (text) => (text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text);
  const list = facts(entries.map(([name, text]) => [name, cut(text)]));
  return list.children.length ? element("details", "", element("summary", "", title), list) : null;
}

function extras(row) {
  const details = Object.entries(row.verdict.details ?? {}).map(([name, value]) => [words(name), textOf(value)]);
  const others = Object.entries(row.fields).filter(([name]) => !MAIN_FIELDS.has(name));
  const folds = [folded("Details of the verdict", details), folded("Other columns", others.map(([name, value]) => [name === "input_label" ? "label" : name, sourceOf(value)]))];
  return element("div", "folds", folds);
}

function rowDetail(row, verdict, ...tools) {
  const hasResponse = about.has_verdicts || "response" in row.fields;
  return [
    element("h3", "", heading(row, verdict, !address.view.has("label") && opinions(row)), tools),
    verdictBlock(row, verdict),
    questionBlock(row),
    answerBeside(row),
    partsBlock(row),
    row.pool ? poolBlock(row) : hasResponse && responseBlock(row, row.span),
    extras(row),
  ];
}

// Nothing that hints at the verdict: not the span, the model, or columns that may hold other labels.
const blindDetail = (row) => [questionBlock(row), referenceBlock(row), responseBlock(row, null)];

// A worked solution has its answer at the end, and so, most likely, has a response with no span.
function scrollToAnswers(box) {
  for (const part of box.querySelectorAll(".response, .question, .values")) {
    const mark = part.querySelector(".hit") ?? part.querySelector(".read, .differs");
    if (mark) reveal(part, mark, true);
    else if (part.matches(".response, .values:has(math [style*=border])")) part.scrollTop = part.scrollHeight;
  }
}

function showDetail(box, parts) {
  refill(box, parts).scrollTop = 0;
  markHits(box, searched());
  scrollToAnswers(box);
  const mark = box.querySelector(":scope > .block > .response :is(.hit, .read)");
  const response = mark?.closest(".response");
  if (response) reveal(box, response);
}
