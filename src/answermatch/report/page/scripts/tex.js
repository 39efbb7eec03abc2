// One formula as MathML, by Temml. What could be drawn as something that it does not say stays as it is written.

// TeX raises one character, so it would draw 10^23 as 10²3, and x^(1/2) with a raised bracket.
const LOOSE_SCRIPT = /[\^_]\s*(?:\d(?:\d|\.\d)|[-+−]\s*\d|[-−][\w\\(]|\()/;
const CHANGES_COMMANDS = /\\(?:[gex]?def|let|futurelet|(?:re)?newcommand|providecommand|class)(?![a-zA-Z])/;
const TEX_SETTINGS = { throwOnError: true, maxSize: [8, 80], trust: ({ command }) => command === "\\class" };
const MAX_DEPTH = 30;
const sourceOfFormula = new WeakMap();

// The place after the brace that closes the one at `start`, or -1.
function endOfGroup(text, start, limit = text.length) {
  for (let at = start, depth = 0; at < limit; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at + 1;
  }
  return -1;
}

function depthOf(source) {
  let [depth, deepest] = [0, 0];
  for (const [found] of source.matchAll(/[{}]|\\left(?![a-z])|\\right(?![a-z])/g)) {
    depth += found === "{" || found === "\\left" ? 1 : -1;
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

function typeset(source, isBlock) {
  const box = element("span");
  try {
    // A bare % would hide the rest of its line.
    const tex = source.replace(/\\[^]|%/g, (found) => (found === "%" ? "\\%" : found));
    temml.render(tex, box, { ...TEX_SETTINGS, displayMode: isBlock, wrap: isBlock ? "none" : "tex" });
  } catch {
    return null;
  }
  return box.childNodes.length === 1 && box.textContent.trim() ? box.firstChild : null;
}

// Null if it cannot be drawn. `span` is the part of the source to highlight.
function renderTex(source, isBlock, span = null) {
  if (LOOSE_SCRIPT.test(source) || CHANGES_COMMANDS.test(source) || depthOf(source) > MAX_DEPTH) return null;
  const whole = typeset(source, isBlock);
  if (!whole) return null;
  const [from, to] = span ? [Math.max(span[0], 0), Math.min(span[1], source.length)] : [0, 0];
  let formula = whole;
  if (from < to) {
    const part = typeset(`${source.slice(0, from)}{\\class{read}{${source.slice(from, to)}}}${source.slice(to)}`, isBlock);
    // The braces must not regroup anything, as they would round the "12" of \frac12.
    const shape = (math) => [...math.querySelectorAll("mfrac, msup, msub, msubsup, msqrt, mtd")].map((node) => node.textContent);
    if (part?.querySelector(".read") && `${shape(part)}${part.textContent}` === `${shape(whole)}${whole.textContent}`) formula = part;
    else formula.classList.add("read");
  }
  sourceOfFormula.set(formula, source);
  return formula;
}
