// Marks that are put on text once it is drawn: the search's matches, and where two values differ.

const MAX_HITS = 300;
const MAX_TOKENS_COMPARED = 600;
const TOKENS = /\d+(?:[.,]\d+)*|[\p{L}\p{M}]+|[^\s_^]/gu;

// The text nodes and whole formulas in `box`, in order.
function leavesOf(box) {
  return [...box.childNodes].flatMap((node) => (node instanceof Text || sourceOfFormula.has(node) ? [node] : leavesOf(node)));
}

// The ranges are in order, and apart.
function wrap(text, ranges, className) {
  for (const [from, to] of ranges.toReversed()) {
    const part = text.splitText(from);
    part.splitText(to - from);
    const mark = element("mark", className);
    part.replaceWith(mark);
    mark.append(part);
  }
}

// A formula is marked as a whole, since a match is in its source.
function markHits(box, patterns) {
  if (!patterns.length) return;
  const any = new RegExp(patterns.map(({ source }) => source).sort((a, b) => b.length - a.length).join("|"), "gi");
  for (const part of box.querySelectorAll(".passage, .reason, .name, .origin, .line, dd, td")) {
    const leaves = leavesOf(part).map((node) => [node, sourceOfFormula.get(node) ?? node.data]);
    const hits = [...leaves.map(([, text]) => text).join("").matchAll(any)].slice(0, MAX_HITS);
    let start = 0;
    for (const [node, { length }] of leaves) {
      const within = ({ 0: hit, index }) => [Math.max(index - start, 0), Math.min(index + hit.length - start, length)];
      const ranges = hits.map(within).filter(([from, to]) => from < to);
      if (node instanceof Text) wrap(node, ranges, "hit");
      else if (ranges.length) node.classList.add("hit");
      start += length;
    }
    const fold = hits.length && part.closest("details");
    if (fold) fold.open = true;
  }
}

function tokensOf(box) {
  const inText = (node) => [...node.data.matchAll(TOKENS)].map(({ 0: text, index }) => ({ node, text, range: [index, index + text.length] }));
  const inFormula = (math) => [...math.querySelectorAll("mi, mn, mo, mtext")].map((node) => ({ node, text: node.textContent }));
  return leavesOf(box)
    .flatMap((node) => (node instanceof Text ? inText(node) : inFormula(node)))
    .map((token) => ({ ...token, text: token.text.replaceAll("−", "-").replace(/[\s\u2061-\u2064]/g, "") }))
    .filter(({ text }) => text);
}

// The tokens of either side that are in their longest common subsequence.
function sharedTokens(ours, theirs) {
  const longest = Array.from({ length: ours.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      longest[i][j] = ours[i].text === theirs[j].text ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const shared = new Set();
  for (let i = 0, j = 0; i < ours.length && j < theirs.length; ) {
    if (ours[i].text === theirs[j].text) shared.add(ours[i++]).add(theirs[j++]);
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return shared;
}

// Marks the words, numbers and symbols that each box has and the other lacks. Where that is nearly all of a long
// value, marks would tell nothing, and it is left alone.
function markDifference(one, other) {
  const sides = [tokensOf(one), tokensOf(other)];
  if (sides.some(({ length }) => !length || length > MAX_TOKENS_COMPARED)) return;
  const shared = sharedTokens(...sides);
  for (const tokens of sides.filter(({ length }) => length <= 6 || shared.size / 2 >= 0.4 * length)) {
    for (const [node, own] of groupBy(tokens.filter((token) => !shared.has(token)), (token) => token.node)) {
      if (node instanceof Text) wrap(node, own.map((token) => token.range), "differs");
      else node.classList.add("differs");
    }
  }
}
