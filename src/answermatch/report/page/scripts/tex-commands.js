// The LaTeX commands that take arguments. Each gets the parser, which stands just after the command's name.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const math = (tag, attributes, ...children) => fill(document.createElementNS(MATHML, tag), attributes, children);
const upright = (text) => math("mi", { mathvariant: "normal" }, text);
const space = (width) => math("mspace", { width });
const fence = (text, stretchy) => text && math("mo", { stretchy }, text);
const fenced = (open, inner, close) => math("mrow", {}, fence(open, true), inner, fence(close, true));
const functionName = (name) => math("mo", { form: "prefix", lspace: "0.1em", rspace: "0.15em" }, name);

const fraction = (tex) => math("mfrac", {}, tex.argument(), tex.argument());
const binomial = (tex) => fenced("(", math("mfrac", { linethickness: "0" }, tex.argument(), tex.argument()), ")");
const modulo = () => math("mo", { lspace: "0.3em", rspace: "0.3em" }, "mod");

const stacked = (tag) => (tex) => {
  const script = tex.argument();
  return math(tag, {}, tex.argument(), script);
};

const dropArgument = (tex) => {
  tex.rawArgument();
  return math("mrow", {});
};

function root(tex) {
  if (!tex.take(/\s*\[/y)) return math("msqrt", {}, tex.argument());
  const index = tex.row(/]/y);
  tex.take(/]/y);
  return math("mroot", {}, tex.argument(), index);
}

function leftRight(tex) {
  const open = tex.delimiter();
  const inner = tex.row(/\\right(?![a-zA-Z])/y);
  return fenced(open, inner, tex.take(/\\right/y) && tex.delimiter());
}

function environment(tex) {
  const name = tex.rawArgument().replace("*", "");
  if (name === "array") tex.rawArgument();
  const table = tex.table(/^(align|split|eqnarray)/.test(name) ? "aligned" : name === "cases" ? "cases" : "matrix");
  if (tex.take(/\\end/y)) tex.rawArgument();
  const [open, close] = MATRIX_FENCES.get(name) ?? "";
  return fenced(open, table, close);
}

function textOf(tex, name) {
  const text = tex.rawArgument().replace(/\\([%$&#_{} ])/g, "$1").replace(/\s+|~|\\[,;]/g, "\u00a0");
  return math("mtext", name === "textbf" ? { class: "bold" } : {}, text);
}

function styled(tex, style) {
  const node = math("mrow", { class: style }, tex.argument());
  if (style === "upright" || style === "bold") {
    for (const letter of node.querySelectorAll("mi")) letter.setAttribute("mathvariant", "normal");
  }
  return node;
}

function inAlphabet(tex, [first, exceptions]) {
  const convert = (letter) => exceptions.get(letter) ?? String.fromCodePoint(first + letter.charCodeAt(0) - 65);
  return upright(tex.rawArgument().replace(/[A-Z]/g, convert));
}

const COMMANDS = new Map(
  Object.entries({
    frac: fraction,
    dfrac: fraction,
    tfrac: fraction,
    cfrac: fraction,
    binom: binomial,
    dbinom: binomial,
    tbinom: binomial,
    sqrt: root,
    left: leftRight,
    begin: environment,
    overset: stacked("mover"),
    stackrel: stacked("mover"),
    underset: stacked("munder"),
    underbrace: (tex) => math("munder", { class: "limits" }, tex.argument(), math("mo", {}, "⏟")),
    xrightarrow: (tex) => math("mover", {}, math("mo", {}, "→"), tex.argument()),
    operatorname: (tex) => functionName(tex.rawArgument()),
    mod: modulo,
    bmod: modulo,
    pmod: (tex) => math("mrow", {}, space("0.5em"), fenced("(", [upright("mod"), space("0.3em"), tex.argument()], ")")),
    not: (tex) => math("mo", {}, `${tex.argument().textContent}\u0338`.normalize()),
    tag: (tex) => math("mtext", {}, `\u2003(${tex.rawArgument()})`),
    color: dropArgument,
    label: dropArgument,
    hspace: dropArgument,
  }),
);

function command(tex, name) {
  if (COMMANDS.has(name)) return COMMANDS.get(name)(tex);
  if (LETTERS.has(name)) return math("mi", {}, LETTERS.get(name));
  if (UPRIGHT.has(name)) return upright(UPRIGHT.get(name));
  if (OPERATORS.has(name)) return math("mo", {}, OPERATORS.get(name));
  if (BIG_OPERATORS.has(name)) {
    return math("mo", { class: "limits", movablelimits: true, rspace: "0.17em" }, BIG_OPERATORS.get(name));
  }
  if (FENCES.has(name)) return fence(FENCES.get(name), false);
  if (FUNCTIONS.has(name)) return functionName(name);
  if (SPACES.has(name)) return space(SPACES.get(name));
  if (TEXT_COMMANDS.has(name)) return textOf(tex, name);
  if (STYLES.has(name)) return styled(tex, STYLES.get(name));
  if (ALPHABETS.has(name)) return inAlphabet(tex, ALPHABETS.get(name));
  if (ACCENTS.has(name)) return math("mover", { accent: true }, tex.argument(), math("mo", {}, ACCENTS.get(name)));
  if (IGNORED.has(name)) return null;
  throw new TexError(`unknown command ${name}`);
}
