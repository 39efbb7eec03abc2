// Text with its formulas and its Markdown emphasis drawn, and the span that was read highlighted.

const MAX_FORMULA = 4000;
const OPENERS = /```|`|\$\$?|\\[[(]|\\begin\{[a-zA-Z]+\*?\}|\\(?:boxed|fbox|[dt]?frac|sqrt|overline)\s*(?={)|\\[^]/g;
const CLOSERS = new Map([["$", "$"], ["$$", "$$"], ["\\(", "\\)"], ["\\[", "\\]"], ["`", "`"], ["```", "```"]]);
// Not the stars of 2*3*4 or 2**3**4. Underscores stay, since they are more often subscripts and names.
const EMPHASIS = /(?<![\p{L}\p{N}*)\]}\\])(\*{1,3})(?![\s*])([^\n]{1,500}?)(?<![\s*\\^])\1(?![\p{L}\p{N}*(])/gu;
// A word beside a space that TeX would drop, as in "the \alpha particle".
const SPACED_WORD = /(?<![\\\w])(?:[a-zA-Z]{3,}|or|to|is|of|if)\s+[^-+=*/<>\s]|[\w}]\s+[a-zA-Z]{4}/;
const style = { isRaw: false };

const outsideBraces = (tex) => tex.replace(/\\\w+\s*{[^{}]*}/g, "");

// In "$5 and $6" the signs are money.
function isFormula(inner, next) {
  if (/\d/.test(next) || inner.includes("\n\n") || !inner.trim()) return false;
  const hasProse = /(?<![\\\w])[a-zA-Z]{2,}\s+[a-zA-Z]{2,}/.test(outsideBraces(inner));
  return !hasProse && (!/\s$/.test(inner) || /^\s/.test(inner) || /[\\^_]/.test(inner));
}

// The formula or code that `opener` starts: where its content and the whole of it end. Null if there is none.
function pieceAt(text, start, opener) {
  const from = start + opener.length;
  const closer = CLOSERS.get(opener) ?? (opener.startsWith("\\begin") ? opener.replace("begin", "end") : null);
  if (closer === null) return opener.length > 2 ? bareCommand(text, start, from) : null;
  const ahead = opener === "```" ? text.slice(from) : text.slice(from, from + MAX_FORMULA);
  const length = closer === "$" ? ahead.search(/(?<!\\)\$/) : ahead.indexOf(closer);
  if (length < 0) return null;
  const [inner, to, end] = [ahead.slice(0, length), from + length, from + length + closer.length];
  if (opener[0] === "`") return opener === "`" && inner.includes("\n") ? null : { end, isCode: true };
  if (opener === "$" && !isFormula(inner, text[end] ?? "")) return null;
  if (!CLOSERS.has(opener)) return { from: start, to: end, end, isBlock: true };
  return { from, to, end, isBlock: opener === "$$" || opener === "\\[" };
}

function bareCommand(text, start, end) {
  const limit = Math.min(text.length, start + MAX_FORMULA);
  while (text[end] === "{") end = endOfGroup(text, end, limit);
  return end < 0 ? null : { from: start, to: end, end };
}

function highlighted(text, start, end, span) {
  const [from, to] = span ? [Math.max(start, span[0]), Math.min(end, span[1])] : [0, 0];
  if (from >= to) return [text.slice(start, end)];
  return [text.slice(start, from), element("mark", "read", text.slice(from, to)), text.slice(to, end)];
}

// Each formula and piece of code. One that cannot be drawn has no node, and no emphasis inside it.
function piecesOf(text, span) {
  const pieces = [];
  const openers = new RegExp(OPENERS);
  for (let found; (found = openers.exec(text)); ) {
    const [start, piece] = [found.index, pieceAt(text, found.index, found[0])];
    if (!piece) continue;
    openers.lastIndex = piece.end;
    const node = piece.isCode
      ? element("code", "", highlighted(text, start, piece.end, span))
      : renderTex(text.slice(piece.from, piece.to), piece.isBlock, span?.map((place) => place - piece.from));
    pieces.push({ start, end: piece.end, node, isBlock: piece.isBlock });
  }
  return pieces;
}

function richText(text, span = null) {
  if (style.isRaw) return highlighted(text, 0, text.length, span);
  const pieces = piecesOf(text, span);
  const masked = pieces.map(({ start, end }, at) => text.slice(pieces[at - 1]?.end ?? 0, start) + "\0".repeat(end - start));
  const prose = masked.join("") + text.slice(pieces.at(-1)?.end ?? 0);
  const waiting = pieces.filter((piece) => piece.node).reverse();

  const withPieces = (from, to) => {
    const nodes = [];
    while (waiting.at(-1)?.start < to) {
      const { start, end, node, isBlock } = waiting.pop();
      // A block brings its own line breaks.
      nodes.push(...highlighted(text, from, isBlock ? from + text.slice(from, start).trimEnd().length : start, span), node);
      from = end;
      while (isBlock && from < to && /\s/.test(text[from])) from++;
    }
    return [...nodes, ...highlighted(text, from, to, span)];
  };

  const withEmphasis = (start, to) => {
    const nodes = [];
    let from = start;
    for (const { 0: whole, 1: stars, index } of prose.slice(start, to).matchAll(EMPHASIS)) {
      nodes.push(...withPieces(from, start + index));
      from = start + index + whole.length;
      const inner = withEmphasis(start + index + stars.length, from - stars.length);
      nodes.push(element(stars === "*" ? "em" : "strong", "", stars === "***" ? element("em", "", inner) : inner));
    }
    return [...nodes, ...withPieces(from, to)];
  };
  return withEmphasis(0, text.length);
}

// A reference, an option or an answer, which may be TeX with no delimiters. Only a command or a braced script shows that.
function richValue(text, span = null) {
  const isTex = /\\(?:[a-zA-Z]{2}|[%$])|[\^_]\{|\{,\}/.test(text) && text.length < MAX_FORMULA && isFormula(text, "");
  // TeX would drop the space of "1 1/2", the braces of "{1, 2}" and the tilde of "~5".
  const isMixed = /(?<!\\)\$|\\[[(]|\n|\d\s+\d|(?:^|[=,(])\s*\{|(?:^|\s)~|\*\*/.test(text);
  const node = !style.isRaw && isTex && !isMixed && !SPACED_WORD.test(outsideBraces(text)) && renderTex(text, false, span);
  return node ? [node] : richText(text, span);
}
