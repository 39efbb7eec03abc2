"""From LaTeX, plain or Unicode math to one stream of tokens."""

import re
from typing import NamedTuple

from answermatch.values import units
from answermatch.values.limits import MAX_TOKENS, MAX_VALUE_CHARS, LimitError
from answermatch.values.markup import TEXT_COMMAND, degree_signs, standard_characters
from answermatch.values.math.nodes import ParseError


class Token(NamedTuple):
    kind: str
    """number, variable, constant, function, word, begin, or the sign itself."""
    text: str = ""
    spaced: bool = False


def _table(spellings: str) -> dict[str, str]:
    """Each group is a canonical name followed by its other spellings."""
    groups = [group.split() for group in spellings.split(" ; ")]
    return {spelling: group[0] for group in groups for spelling in group}


_SIGNS = _table(
    r"+ ; - ; * \cdot \times \ast × · ∗ ; / \div ÷ ; ^ ** ; _ ; ! ; % \% ; ° ; ' ′ \prime ; ± \pm +/- +- ; ∓ \mp ; "
    r"= == \equiv ≡ := ; ≈ \approx \simeq \doteq ; < \lt ; > \gt ; ≤ <= \le \leq \leqslant \leqq ⩽ ≦ ; "
    r"≥ >= \ge \geq \geqslant \geqq ⩾ ≧ ; ≠ \ne \neq \not= ; ∈ \in ; ∉ \notin ; ∪ \cup \bigcup \cupdot ; ∩ \cap ; "
    r"∖ \setminus \backslash \smallsetminus ; ( ; ) ; [ \lbrack ; ] \rbrack ; { ; } ; \{ \lbrace ; \} \rbrace ; "
    r"⟨ \langle ; ⟩ \rangle ; ⌊ \lfloor ; ⌋ \rfloor ; ⌈ \lceil ; ⌉ \rceil ; | \mid \vert \lvert \rvert ∣ ; "
    r", ; : \colon ∶ ; & ; \\ ; frac \frac \dfrac \tfrac \cfrac ; binom \binom \dbinom \tbinom ; √ \sqrt ; ∛ ; "
    r"choose \choose ; over \over ; mod \mod \bmod ; pmod \pmod ; or \lor \vee ∨ 或 或者 ; and \land \wedge ∧ 且 和 ; "
    r"bar \overline \bar"
) | {";": ","}
_CONSTANTS = _table(
    r"pi \pi π ; inf \infty ∞ oo infinity ; empty \emptyset \varnothing ∅ ; reals ℝ ; integers ℤ ; e ; i"
)
_FUNCTIONS = _table(
    "sin ; cos ; tan tg ; cot ctg ; sec ; csc cosec ; sinh ; cosh ; tanh ; coth ; asin arcsin ; acos arccos ; "
    "atan arctan arctg ; acot arccot ; asinh arcsinh arsinh ; acosh arccosh arcosh ; atanh arctanh artanh ; exp ; "
    "ln ; log ; lg ; sqrt ; cbrt ; abs Abs ; floor ; ceil ceiling ; max Max ; min Min ; gcd ; lcm ; factorial ; "
    "binomial ; erf ; sign sgn ; gamma_function Gamma"
)
_GREEK = _table(
    "alpha α ; beta β ; gamma γ ; delta δ ; epsilon varepsilon ε ϵ ; zeta ζ ; eta η ; theta vartheta θ ; kappa κ ; "
    "lambda λ ; mu μ µ ; nu ν ; xi ξ ; rho varrho ρ ; sigma σ ; tau τ ; phi varphi φ ϕ ; chi χ ; psi ψ ; omega ω ; "
    "Delta Δ ; Theta Θ ; Lambda Λ ; Sigma ; Phi Φ ; Psi Ψ ; Omega Ω ; hbar ℏ ħ ; ell ℓ"
)
_SHORT_WORDS = frozenset({"is", "of", "no", "if", "to", "so", "the", "not", "yes"})
_CALL_PREFIX = re.compile(r"([a-zA-Z]{0,2}?)((?:arc)?(?:sin|cos|tan)|cot|sec|csc|ln|log|sqrt|pi)([a-zA-Z]?)")

_DROPPED = re.compile(
    r"\\(?:left|right)\.|\\(?:left|right|middle|[bB]igg?[lr]?|displaystyle|textstyle|limits|rm|bf)(?![a-zA-Z])"
    r"|\\(?:mathbf|boldsymbol|bm|vec|overrightarrow|mathit|mathcal|boxed|fbox)(?![a-zA-Z])|\\?\$|[€£¥₹]"
    r"|(?<!\\)\\[()\[\]!]|(?<![\w)}])\*\*|\*\*(?![\w(-])"
)
_SPACE = re.compile(r"(?<!\\)\\[,;: ]|\\q?quad(?![a-zA-Z])|~|\\hspace\{[^{}]*\}")
_BARE_ARGUMENTS = re.compile(r"(\\[dtc]?(?:frac|binom))\s*+(?:(\d)\s*+(\d)?|(\{[^{}]*+\})\s*+(\d))")
_SETS = re.compile(r"\\mathbb\s*\{?\s*([RZ])\s*\}?")
_GROUPED = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})++(?!,?\d)")
_ARC = re.compile(r"(\d+)° ?(\d+(?:\.\d+)?) ?['′](?: ?(\d+(?:\.\d+)?) ?(?:''|\"|″))?")
_REVERSED_BRACKETS = re.compile(r"([\[\]])([^\[\]]+[,;][^\[\]]+)([\[\]])")
_PHRASES = re.compile(
    r"(?i)\b(?:(?P<empty>no (?:real )?(?:solutions?|roots?)|(?:the )?empty set)|(?P<reals>all real(?: numbers?|s))"
    r"|(?P<inf>infinitely many|infinite))\b"
)
_TOKEN = re.compile(
    r"(\s*+)(?:(\d*+\.\d*+\\(?:overline|bar|dot) ?(?:\{\d++\}|\d)"
    r"|(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][+-]?\d{1,3}(?![\d^a-zA-Z]))?)(?:\.\.\.|\\[lc]?dots|…)?"
    r"|\\(begin|end)\s*\{(\w+)\*?\}(?:(?<=array\})\s*\{[lcr| ]*\})?|\x01([^\x02]*)\x02|([a-zA-Z]++)"
    r"|(\\not=|\\[a-zA-Z]++|\\.|\*\*|[<>=:]=|\+/-|或者|[\u3400-\u9fff]+?(?=[或且和]|[^\u3400-\u9fff]|$)|\S))",
    re.ASCII | re.DOTALL,
)


def has_digit_groups(text: str) -> bool:
    """Whether "1,000" occurs, which may be one number or two."""
    return "," in text and _GROUPED.search(text) is not None


def tokenize(text: str, *, group_digits: bool = True) -> list[Token]:
    if len(text) > MAX_VALUE_CHARS:
        raise LimitError(f"a formula may have at most {MAX_VALUE_CHARS:,} characters")
    tokens: list[Token] = []
    for space, number, edge, environment, prose, letters, sign in _TOKEN.findall(_prepare(text, group_digits)):
        spaced = bool(space)
        if number:
            tokens.append(Token("number", number, spaced))
        elif letters:
            tokens += _letters(letters, spaced, tokens[-1].kind if tokens else "")
        elif sign:
            tokens.append(_sign(sign, spaced))
        elif edge:
            tokens.append(Token(edge, environment))
        else:
            tokens += _prose(prose)
    if len(tokens) > MAX_TOKENS:
        raise LimitError(f"a formula may have at most {MAX_TOKENS:,} tokens")
    return tokens


def _prepare(text: str, group_digits: bool) -> str:
    text = standard_characters(text.replace("\x01", " ").replace("\x02", " "))
    if " " in text:
        text = _PHRASES.sub(lambda phrase: {"empty": "∅", "reals": "ℝ", "inf": "∞"}[phrase.lastgroup or ""], text)
    if "\\" in text:
        text = _SETS.sub(lambda found: "ℝ" if found[1] == "R" else "ℤ", degree_signs(text))
        text = _BARE_ARGUMENTS.sub(_braced, _SPACE.sub(" ", text))
    text = _DROPPED.sub("", text)
    if "\\" in text:
        text = TEXT_COMMAND.sub(_text_command, text)
    if group_digits and has_digit_groups(text) and "(" not in text and "[" not in text and "\\{" not in text:
        text = _GROUPED.sub(lambda number: number.group().replace(",", ""), text)
    if "°" in text:
        text = _ARC.sub(lambda arc: f"({arc[1]}+{arc[2]}/60+{arc[3] or 0}/3600)°", text)
    text = text.strip().removesuffix(".").replace(".]", "]").replace(".)", ")")
    if (interval := _REVERSED_BRACKETS.fullmatch(text)) and (interval[1], interval[3]) != ("[", "]"):
        return interval[1].replace("]", "(") + interval[2] + interval[3].replace("[", ")")
    return text


def _braced(found: re.Match[str]) -> str:
    command, first, second, group, last = found.groups()
    if group:
        return f"{command}{group}{{{last}}}"
    return f"{command}{{{first}}}" + (f"{{{second}}}" if second else "")


def _text_command(found: re.Match[str]) -> str:
    """Words are fenced so that they stay words; math that was merely set upright is let out."""
    content = found[1].strip()
    if (
        content in _FUNCTIONS
        or content in ("e", "i")
        or not re.fullmatch(r"[^\W\d_][^\d\\=<>]*(?:\^\{?-?\d\}?)?", content)
    ):
        return f" {content} "
    return f"\x01{content}\x02"


def _prose(prose: str) -> list[Token]:
    tokens = []
    for word in re.findall(r"[,:;]|[^\s,:;]+", prose):
        bare = word.rstrip(".")
        kind = (
            _SIGNS.get(bare.lower()) if bare.lower() in ("and", "or", "mod", ",", ":", ";", "或", "且", "和") else None
        )
        tokens.append(Token(kind or "word", bare, True))
    return tokens


def _letters(run: str, spaced: bool, previous: str) -> list[Token]:
    if len(run) == 1:
        if run == "U" and previous in (")", "]"):
            return [Token("∪")]
        return [Token("constant" if run in "ei" else "variable", run, spaced)]
    lowered = run.lower()
    if lowered in ("and", "or", "mod"):
        return [Token(lowered)]
    if lowered in _CONSTANTS:
        return [Token("constant", _CONSTANTS[lowered], spaced)]
    if run in _FUNCTIONS:
        return [Token("function", _FUNCTIONS[run], spaced)]
    if run in _GREEK:
        return [Token("variable", _GREEK[run], spaced)]
    if (call := _CALL_PREFIX.fullmatch(run)) and (not spaced or not units.is_word(run) or call[3] in ("x", "y")):
        return [token for piece in call.groups() if piece for token in _letters(piece, False, "")]
    follows_value = previous in ("number", "constant", "}", ")", "word")
    is_unit = (
        run in units.SYMBOLS and follows_value and (spaced or (previous == "number" and run in ("cm", "km", "kg")))
    )
    is_word = units.is_word(run) and (len(run) > 3 or previous == "word" or (spaced and previous == "number"))
    if is_unit or is_word or lowered in _SHORT_WORDS or (previous == "word" and spaced):
        return [Token("word", run, spaced)]
    return [Token("constant" if c in "ei" else "variable", c, spaced and not at) for at, c in enumerate(run)]


def _sign(sign: str, spaced: bool) -> Token:
    if sign in _SIGNS:
        return Token(_SIGNS[sign], sign, spaced)
    if sign in _CONSTANTS:
        return Token("constant", _CONSTANTS[sign], spaced)
    name = sign.removeprefix("\\")
    if name in _FUNCTIONS:
        return Token("function", _FUNCTIONS[name], spaced)
    if name in _GREEK:
        return Token("variable", _GREEK[name], spaced)
    if name in ("angle", "∠", "triangle") or (sign.isalpha() and sign >= "\u3400"):
        return Token("word", name, spaced)
    raise ParseError(f"unknown sign {sign}")
