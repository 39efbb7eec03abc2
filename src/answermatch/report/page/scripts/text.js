// Text with its formulas drawn, and the span that was read highlighted.

const MAX_FORMULA = 4000;
const OPENERS = /```|`|\$\$?|\\[[(]|\\begin\{[a-zA-Z]+\*?\}|\\(?:boxed|fbox|[dt]?frac|sqrt|overline)\s*(?={)|\\[^]/g;
const CLOSERS = new Map([["$", "$"], ["$$", "$$"], ["\\(", "\\)"], ["\\[", "\\]"], ["`", "`"], ["```", "```"]]);
const view = { raw: false };

// In "$5 and $6" the signs are money.
function isFormula(inner, next) {
  if (/\d/.test(next) || inner.includes("\n\n") || !inner.trim()) return false;
  const hasProse = /(?<![\\\w])[a-zA-Z]{2,}\s+[a-zA-Z]{2,}/.test(inner.replace(/\\\w+\s*{[^{}]*}/g, ""));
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

function drawPiece(text, start, piece, span) {
  if (piece.isCode) return element("code", "", highlighted(text, start, piece.end, span));
  const inside = span && span.map((place) => place - piece.from);
  return renderTex(text.slice(piece.from, piece.to), piece.isBlock, inside);
}

function richText(text, span = null) {
  const nodes = [];
  const openers = new RegExp(OPENERS);
  let written = 0;
  for (let found; !view.raw && (found = openers.exec(text)); ) {
    const piece = pieceAt(text, found.index, found[0]);
    if (!piece) continue;
    openers.lastIndex = piece.end;
    const node = drawPiece(text, found.index, piece, span);
    if (!node) continue;
    // A block brings its own line breaks.
    const before = text.slice(written, found.index);
    nodes.push(...highlighted(text, written, written + (piece.isBlock ? before.trimEnd() : before).length, span), node);
    written = piece.end;
    while (piece.isBlock && /\s/.test(text[written] ?? "")) written++;
  }
  return [...nodes, ...highlighted(text, written, text.length, span)];
}

// A reference, an option or an answer, which may be LaTeX with no delimiters.
function richValue(text) {
  const isBare = /\\[a-zA-Z]{2}|\^/.test(text) && !/(?<!\\)\$|\\[[(]|\n/.test(text) && isFormula(text, "");
  const node = !view.raw && isBare && text.length < MAX_FORMULA && renderTex(text, false, null);
  return node ? [node] : richText(text);
}
