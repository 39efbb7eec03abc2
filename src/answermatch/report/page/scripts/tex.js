// LaTeX to MathML, which browsers draw themselves.

const MAX_TEX_DEPTH = 40;
const END_OF_CELL = /&|\\\\|\\end(?![a-zA-Z])/y;
const SIGNS = pairs("-=− *=∗ '=′");

class TexError extends Error {}

class TexParser {
  // `span` is the part of `source` to highlight, or null.
  constructor(source, span) {
    Object.assign(this, { source, span, at: 0, depth: 0 });
  }

  sees(pattern) {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source)?.[0] ?? "";
  }

  take(pattern) {
    const text = this.sees(pattern);
    this.at += text.length;
    return text;
  }

  formula() {
    const table = this.table(this.source.includes("&") ? "aligned" : "matrix");
    if (this.at < this.source.length) throw new TexError("an environment ends that never began");
    const isOneCell = table.children.length === 1 && table.firstChild.children.length === 1;
    return isOneCell ? table.firstChild.firstChild.firstChild : table;
  }

  table(style) {
    const lines = [[]];
    for (;;) {
      // After an empty row, a sign that starts the cell is spaced as one between two terms.
      const continues = style === "aligned" && lines.at(-1).length % 2 === 1;
      lines.at(-1).push(math("mtd", {}, this.row(END_OF_CELL, continues ? [math("mi", {})] : [])));
      if (this.take(/\\\\(?:\[[\d.]+[a-z]{2}])?/y)) lines.push([]);
      else if (!this.take(/&/y)) break;
    }
    if (lines.length > 1 && !lines.at(-1).some((cell) => cell.textContent)) lines.pop();
    return math("mtable", { class: style }, lines.map((cells) => math("mtr", {}, cells)));
  }

  row(stop, nodes = []) {
    let highlight = null;
    while ((this.take(/\s+/y), this.at < this.source.length && !this.sees(stop))) {
      const start = this.at;
      const node = this.scripted();
      if (!node) continue;
      if (!this.isRead(node, start)) nodes.push(node);
      else if (highlight && highlight === nodes.at(-1)) highlight.append(node);
      else nodes.push((highlight = math("mrow", { class: "read" }, node)));
    }
    return math("mrow", {}, nodes);
  }

  isRead(node, start) {
    if (!this.span || this.at <= this.span[0] || start >= this.span[1]) return false;
    return (start >= this.span[0] && this.at <= this.span[1]) || !node.querySelector(".read");
  }

  scripted() {
    const base = this.sees(/[_^]/y) ? math("mrow", {}) : this.atom(/\d+(?:\.\d+)?/y);
    this.take(/\s*\\(?:no)?limits/y);
    const scripts = {};
    for (let sign; (sign = this.take(/\s*[_^]/y).trim()); ) {
      if (scripts[sign]) throw new TexError("two scripts in one place");
      scripts[sign] = this.argument();
    }
    const { _: below, "^": above } = scripts;
    if (!below && !above) return base;
    const tags = base?.classList.contains("limits") ? ["munder", "mover", "munderover"] : ["msub", "msup", "msubsup"];
    return math(tags[below && above ? 2 : below ? 0 : 1], {}, base ?? math("mrow", {}), below, above);
  }

  argument() {
    this.take(/\s+/y);
    return this.atom(/\d/y) ?? math("mrow", {});
  }

  atom(number) {
    if (++this.depth > MAX_TEX_DEPTH) throw new TexError("nested too deeply");
    const digits = this.take(number);
    const node = digits ? math("mn", {}, digits) : this.symbol(this.take(/\\[a-zA-Z]+|\\?[^]/uy));
    this.depth--;
    return node;
  }

  symbol(token) {
    if (token === "{") return this.group();
    if (token === "" || token === "}") throw new TexError("an argument or a brace is missing");
    if (token[0] === "\\") return command(this, token.slice(1));
    if (token === "~") return space("0.28em");
    if (/\p{L}/u.test(token)) return math("mi", {}, token);
    if (/[%$°.]/.test(token)) return upright(token);
    if (/[/|]/.test(token)) return math("mo", { stretchy: false, lspace: "0.05em", rspace: "0.05em" }, token);
    // In 1,000 the comma takes no space.
    if (token === "," && this.sees(/\d{3}(?!\d)/y)) return math("mn", {}, token);
    return math("mo", { stretchy: false }, SIGNS.get(token) ?? token);
  }

  group() {
    if (this.take(/,}/y)) return math("mn", {}, ",");
    const inner = this.row(/}/y);
    if (!this.take(/}/y)) throw new TexError("a brace is never closed");
    return inner;
  }

  rawArgument() {
    this.take(/\*?\s*/y);
    if (!this.sees(/{/y)) return this.take(/[^]/uy);
    const start = this.at;
    this.at = endOfGroup(this.source, start);
    if (this.at < 0) throw new TexError("a brace is never closed");
    return this.source.slice(start + 1, this.at - 1);
  }

  delimiter() {
    const token = this.take(/\s*(?:\\[a-zA-Z]+|\\?[^])/uy).trim();
    return token === "." ? "" : (FENCES.get(token.slice(1)) ?? token);
  }
}

// Just past the brace that closes the one at `start`, or -1.
function endOfGroup(text, start, limit = text.length) {
  for (let at = start, depth = 0; at < limit; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at + 1;
  }
  return -1;
}

// Null for LaTeX that cannot be drawn faithfully, which is then shown as it was written.
function renderTex(source, isBlock, span) {
  try {
    return math("math", isBlock ? { display: "block" } : {}, new TexParser(source, span).formula());
  } catch (problem) {
    if (problem instanceof TexError) return null;
    throw problem;
  }
}
