// Several responses to one question side by side: those of every model and sample, or the candidates of a pool.

const CARDS_AT_ONCE = 24;
const MAX_ANSWERS_COUNTED = 12;

// The cards come a few at a time, since a question may have hundreds.
function cards(items, cardOf) {
  const grid = element("div", "cards");
  const more = button("link more", () => {
    const added = next();
    for (const card of added) markHits(card, searched());
    added.forEach(scrollToAnswers);
  });
  const next = () => {
    const added = items.slice(grid.children.length, grid.children.length + CARDS_AT_ONCE).map(cardOf);
    grid.append(...added);
    const left = items.length - grid.children.length;
    Object.assign(more, { hidden: !left, textContent: `Show more (${count(left)} left)` });
    return added;
  };
  next();
  return element("div", "", grid, more);
}

function responseCard(row, first) {
  const verdict = verdictOf(row);
  const sample = shown(row, "sample");
  const name = [origin(row), sample && `sample ${sample}`].filter(Boolean).join(" · ") || rowName(row);
  const alone = hashOf(changed(new Map(), { row: row.number, labels: address.view.get("labels") }));
  const link = fill(element("a", "name", name), { href: alone, title: "Open this row" }, []);
  // Rows that share an id may still be of different questions.
  const own = [["question", questionBlock], ["reference", referenceBlock]].filter(([field]) => shown(row, field) !== shown(first, field));
  return element(
    "div",
    `card ${verdict.status}`,
    element("p", "head", chip(verdict.status), opinions(row), link),
    own.map(([, draw]) => draw(row)),
    element("p", "line", given(row)),
    element("p", "reason muted", verdict.reason),
    responsePassage(row, shown(row, "response"), row.span),
  );
}

// Each answer as it was written, with how many gave it.
function answerCounts(rows) {
  const answerOf = (row) => (creditOf(verdictOf(row)) && row.verdict.answer) || stateOf(verdictOf(row));
  const groups = [...groupBy(rows, (row) => `${verdictOf(row).status} ${answerOf(row)}`).values()];
  if (groups.length === rows.length || isCode(rows[0])) return null;
  const tally = ([row], size) => element("span", `tally ${verdictOf(row).status}`, element("span", "muted", `${count(size)} gave`), element("strong", "", given(row)));
  const commonest = groups.sort((a, b) => b.length - a.length).slice(0, MAX_ANSWERS_COUNTED);
  return element("p", "checks", commonest.map((group) => tally(group, group.length)));
}

function questionDetail(row, responses, ...tools) {
  // The chosen row comes first, and then the other side of the pair that led here.
  const pair = about.pairs[address.view.get("pair")] ?? [];
  const order = (other) => (other === row ? 0 : pair[0] === other.system ? 1 : pair[1] === other.system ? 2 : 3);
  const right = responses.filter((other) => creditOf(verdictOf(other)) === "right").length;
  const total = `${count(right)} of ${count(responses.length)} responses${about.is_sampled ? " in this page's sample" : ""} count as right`;
  return [
    element("h3", "", element("span", "name", rowName(row)), element("span", "muted", total), tools),
    questionBlock(row),
    referenceBlock(row),
    answerCounts(responses),
    cards(responses.toSorted((a, b) => order(a) - order(b)), (other) => responseCard(other, row)),
  ];
}

function poolGroup(row, { answer, status, votes, defect, picked, candidates }) {
  const all = row.pool.reduce((sum, group) => sum + group.votes, 0);
  const weight = defect ? absent(`not usable: ${words(defect)}`) : element("span", "bar", fill(element("i"), { style: `width:${(100 * votes) / all}%` }, []));
  const summary = element(
    "summary",
    status ?? "plain",
    element("span", "line", answer ? snippet(row, answer) : absent("no answer")),
    element("span", "", status && chip(status), picked && chip("plain", "picked")),
    explained(weight, words(defect ?? "")),
    element("span", "votes", `${count(votes)} ${defect ? "sample" : "vote"}${votes === 1 ? "" : "s"}`),
  );
  const card = ({ index, text, score, model }) =>
    element("div", "card", element("p", "small muted", `Candidate ${index}`, model && ` · ${model}`, score != null && ` · score ${+score.toPrecision(4)}`), responsePassage(row, text, null));
  const fold = element("details", "group", summary);
  const draw = () => fold.children.length > 1 || fold.append(cards(candidates, card));
  fold.addEventListener("toggle", () => {
    draw();
    scrollToAnswers(fold);
  });
  if (candidates.some(({ text }) => searched().some((pattern) => pattern.test(text)))) draw();
  return fold;
}

const poolBlock = (row) => block("Candidates as given, by answer", row.pool.map((group) => poolGroup(row, group)));
