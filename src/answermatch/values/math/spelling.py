"""Respelling a formula so that the tokenizer has fewer notations to know.

Words come out between the characters 1 and 2, and the names of undefined functions between 3 and 2.
"""

import re
from functools import lru_cache
from itertools import permutations
from string import ascii_lowercase
from unicodedata import numeric

from answermatch.values import units
from answermatch.values.latex import USUAL, usual_latex
from answermatch.values.markup import TEXT_COMMAND, degree_signs, standard_characters
from answermatch.values.math.names import FUNCTIONS, GREEK, SIGNS

WORDED_VALUES = re.compile(
    r"\b(?:(?P<empty>(?:there (?:is|are) )?no (?:real )?(?:solutions?|roots?)(?: exists?)?|(?:the )?empty set)"
    r"|(?P<reals>all real(?: numbers?|s))"
    r"|(?P<inf>infinitely many|infinite|(?<!negative )(?<!minus )(?<![-\\])infinity))\b",
    re.IGNORECASE,
)
ALL_BUT = re.compile(
    r"(?:\\text\{)?[Aa]ll real(?: numbers?|s)(?: x)?,? (?:except(?: for)?|excluding|but)[ }]++"
    r"(?:x ?= ?)?(-?\d[\d/]*+(?:\.\d++)?(?:(?:,? and |, )(?:x ?= ?)?-?\d[\d/]*+(?:\.\d++)?){0,8})"
)
_MAY_BE_WORDED = re.compile("no |empty|all real|infinit")
# A pattern that starts with one fixed character is searched for many times faster than one that does not.
_DROPPED_COMMAND = re.compile(
    r"\\(?:\$|(?<!\\\\)[()\[\]!]"
    r"|(?:rm|bf|mathbf|boldsymbol|vec|overrightarrow|mathit|mathcal|hat|boxed|fbox)(?![a-zA-Z]))"
)
_DROPPED_SIGN = re.compile(r"[$€£¥₹]|(?<![\w)}])\*\*|\*\*(?![\w(-])")
_COMMAND = re.compile(r"\\(?<!\\\\)([a-zA-Z]{3,16}+)")
_KNOWN = {*(sign[1:] for sign in SIGNS if sign[0] == "\\"), *FUNCTIONS, *GREEK, *USUAL, "pi", "quad"}
_LOOKS_GLUED = re.compile(r"in[tf]|neg|pmb|sinc|[cd]?dots[a-z]?|left|less|gets|null|lnot")
_SPACE = re.compile(r"\\(?:(?<!\\\\)[,; ]|quad(?![a-zA-Z]))")
_BARE_ARGUMENTS = re.compile(r"(\\(?:frac|binom))\s*+(?:(\d)\s*+(\d)?|(\{[^{}]*+\})\s*+(\d))")
_CIRCLED = re.compile(r"[①-⑳]+|(?:\\textcircled\{\d\})+|^(?:\(\d\) ?){2,}$")
_REPEATED_DIGIT = re.compile(r"^\\underbrace\{(\d)(?: ?\1)* ?\\dots(?: ?\1)+\}_\{(\d+|[nk]) ?(?:\\text\{\D*\})?\}$")
_NEXT_EQUATION = re.compile(r"(?<=[\w})]) ?\\quad (?=[a-zA-Z](?:_\w)? ?(?:=|\\equiv))")
_SETS = re.compile(r"\\mathbb\s*\{?\s*([RZ])\s*\}?")
_GROUPED = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d{3})++(?!,?\d)")
_ARC = re.compile(r"(\d+)° ?(\d+(?:\.\d+)?) ?['′](?: ?(\d+(?:\.\d+)?) ?(?:''|\"|″))?")
_REVERSED_BRACKETS = re.compile(r"([\[\]])([^\[\]]+[,;][^\[\]]+)([\[\]])")
_COMBINATIONS = re.compile(
    r"(?<![a-zA-Z])(?:\\mathrm\{C\}|C)(?:_(\{[^{}]+\}|[3-9nm])\^(\{[^{}]+\}|\w)|\((\d+|n), ?(\d+|k|r)\))"
    r"|^(\d+) ?C ?(\d+)$"
)
_ARRANGEMENTS = re.compile(
    r"(?<![a-zA-Z])[AP]_\{?([3-9]|[1-9]\d)\}?\^\{?([1-9])\}?(?![\d}])"
    r"(?=\s*(?:$|[*·×]|\\cdot|\\times|\\binom))"
)
_REPEATING = re.compile(r"^(-?\d+\.)\((\d{1,20})\)$")
_DOTTED = re.compile(r"\\dot ?\{?(\d)\}?(\d{0,20})\\dot ?\{?(\d)\}?")
_OPERATOR_NAME = re.compile(r"\\operatorname\*?\s*\{([a-zA-Z]+)\}")
_PROGRESSION = re.compile(
    r"(?<![\w.^/+-])(-?\d{1,6}), ?(-?\d{1,6})((?:, ?-?\d{1,6})*), ?(?:\.\.\.|…|\\dots) ?, ?(-?\d{1,6})\b(?![./^])"
)
_PART_LABEL = re.compile(r"[,;]? *(?:\\text\{ ?)?(?<![^\s,;{])\(([a-h]|[1-8]|i{1,3}|iv)\)(?: ?\}:?|:|(?= ))")
_PART_SERIES = (list("abcdefgh"), list("12345678"), ["i", "ii", "iii", "iv"])
PERMUTED = re.compile(
    r"(?:^(?:\\text\{ ?)?(?:(?:[Aa]ll|[Aa]ny|the) )*"
    r"|,? ?(?:\\text\{ ?)?\(?(?:and|or|with|up to) (?:(?:all|any|its|their) )*)"
    r"(cyclic )?[Pp]ermutations?(?: of| thereof)?\)?(?: ?\})?"
)
_TUPLE = re.compile(r"\((-?\d[^(),]*+(?:,[^(),]++){1,3})\)")
_PRIMES = re.compile(r"\^ ?(?:\{(\\prime ?){1,4}(\d?)\}|\\prime)")
_SHARE = re.compile(r"(\d++(?:\.\d++)?|[a-z])\\?%(?=[a-z](?![a-z])|\)(?:[\^a-z(]| ?\\(?:times|cdot)))")
"""A percentage inside a formula, as in (1 + 10%)a."""
_PHASOR = re.compile(r"(?<=[\d}]) ?(?:∠|\\angle) ?(?:([-+]? ?[\d.]++) ?°|[({]([-+]? ?[\d.]++) ?°[)}])")
_NAMED_CURVE = re.compile(r"^[A-Zl](?:_\{?\d\}?)?: (?=[^:]*=[^:]*$)")
_AND_SO_ON = re.compile(r"[-+] ?(?:\\dots|…|\.\.\.)$")
_FULL_STOP = re.compile(r"\.(?<!\.\.)(?=\s*+(?:$|\\\\|\\end))")
_INDEX = re.compile(r"(?:0(?<=[a-zA-Z]0)(?<![a-zA-Z\d]{2}0)|\d(?<=[α-ορ-ωµ]\d))(?![\d.])")
"""As in v0 and ε0. The 2 of x2 may be a power as well."""
_MAX_PROGRESSION, _MAX_PERMUTED_CHARS = 100, 150


def has_digit_groups(text: str) -> bool:
    """Whether "1,000" occurs, which may be one number or two."""
    return "," in text and _GROUPED.search(text) is not None


def unglued(text: str) -> str:
    """With the space that a command has lost before a letter or two, as in \\pir."""
    return _COMMAND.sub(lambda found: _parted(found[1]), text)


@lru_cache(maxsize=1_024)
def _parted(name: str) -> str:
    cuts = () if name in _KNOWN or _LOOKS_GLUED.fullmatch(name) else (-1, -2)
    return next((f"\\{name[:cut]} {name[cut:]}" for cut in cuts if name[:cut] in _KNOWN), f"\\{name}")


def respell(text: str, group_digits: bool) -> str:
    text = standard_characters(text.replace("\x01", " ").replace("\x02", " ").replace("\x03", " "))
    if not text.isascii() or text[:1] == "(" or "circled" in text:
        text = _CIRCLED.sub(lambda run: ", ".join(f"{numeric(sign):g}" for sign in run[0] if sign.isnumeric()), text)
    if " " in text and _MAY_BE_WORDED.search(text.lower()):
        text = ALL_BUT.sub(r"ℝ ∖ \\{\1\\}", text)
        text = WORDED_VALUES.sub(lambda phrase: {"empty": "∅", "reals": "ℝ", "inf": "∞"}[phrase.lastgroup or ""], text)
    if "ermutation" in text and len(text) < _MAX_PERMUTED_CHARS and (permuted := PERMUTED.search(text)):
        text = _TUPLE.sub(lambda found: _in_each_order(found[1], bool(permuted[1])), text.replace(permuted[0], ""))
    if "\\" in text:
        text = _NEXT_EQUATION.sub(", ", usual_latex(unglued(text)))
        text = _REPEATED_DIGIT.sub(r"\1 (10^{\2} - 1) / 9", text)
        text = _SETS.sub(lambda found: "ℝ" if found[1] == "R" else "ℤ", degree_signs(text))
        text = _BARE_ARGUMENTS.sub(_braced, _SPACE.sub(" ", text).replace("~", " "))
        text = _OPERATOR_NAME.sub(lambda name: f" {name[1]} " if name[1] in FUNCTIONS else f"\x03{name[1]}\x02", text)
        text = _DROPPED_COMMAND.sub("", text)
    if "prime" in text:
        text = _PRIMES.sub(lambda found: "'" * found[0].count("prime") + (f"^{found[2]}" if found[2] else ""), text)
    if "+-" in text:  # after a term, it adds a negative one
        text = re.sub(r"(?:^|(?<==)) ?\+-", "±", text)
    if ": " in text[:8]:
        text = _NAMED_CURVE.sub("", text)
    if "E**" in text:  # SymPy's spelling of e
        text = re.sub(r"(?<![\w.])E\*\*", "e**", text)
    if "^{-1}" in text:
        text = re.sub(r"(?<![a-zA-Z])([fgh])\^\{-1\} ?(?=\()", lambda name: f"\x03{name[1]}⁻\x02", text)
    if "$" in text or "**" in text or not text.isascii():
        text = _DROPPED_SIGN.sub("", text)
    if "C" in text:
        text = _COMBINATIONS.sub(as_binomial, text)
    if "A_" in text or "P_" in text:
        text = _ARRANGEMENTS.sub(r"(\\binom{\1}{\2} \\cdot \2!)", text)
    if "\\dot" in text:
        text = _DOTTED.sub(r"\\overline{\1\2\3}", text)
    if ")" in text and "." in text:
        text = _REPEATING.sub(r"\1\\overline{\2}", text)
    if "(" in text[:9] and text.count("(") > 1:
        text = _with_named_parts(text)
    if "dots" in text or "..." in text or "…" in text:
        text = _AND_SO_ON.sub("+…", _PROGRESSION.sub(_written_out, text))
    if "\\" in text:
        text = TEXT_COMMAND.sub(_text_command, text)
    if group_digits and has_digit_groups(text) and "(" not in text and "[" not in text and "\\{" not in text:
        text = _GROUPED.sub(lambda number: number.group().replace(",", ""), text)
    if "∠" in text or "\\angle" in text:
        text = _PHASOR.sub(lambda angle: f" cis({angle[1] or angle[2]}°)", text)
    if "%" in text:
        text = _SHARE.sub(r"(\1/100)", text)
    if "°" in text:
        text = _ARC.sub(lambda arc: f"({arc[1]}+{arc[2]}/60+{arc[3] or 0}/3600)°", text)
    text = _INDEX.sub(r"_\g<0>", text)
    text = _FULL_STOP.sub("", text.strip()).replace(".]", "]").replace(".)", ")")
    if (interval := _REVERSED_BRACKETS.fullmatch(text)) and (interval[1], interval[3]) != ("[", "]"):
        return interval[1].replace("]", "(") + interval[2] + interval[3].replace("[", ")")
    return text


def as_binomial(found: re.Match[str]) -> str:
    return r"\binom{{{}}}{{{}}}".format(*filter(None, found.groups()))


def _in_each_order(entries: str, is_cyclic: bool) -> str:
    items = [item.strip() for item in entries.split(",")]
    orders = [items[at:] + items[:at] for at in range(len(items))] if is_cyclic else permutations(items)
    return ", ".join(dict.fromkeys(f"({', '.join(order)})" for order in orders))


def _braced(found: re.Match[str]) -> str:
    command, first, second, group, last = found.groups()
    if group:
        return f"{command}{group}{{{last}}}"
    return f"{command}{{{first}}}" + (f"{{{second}}}" if second else "")


def _text_command(found: re.Match[str]) -> str:
    """Words are fenced so that they stay words; math that was merely set upright is let out."""
    content = found[1].strip()
    if (
        content in FUNCTIONS
        or content in ("e", "i")
        or _is_upright_symbol(found)
        or not re.fullmatch(r"[^\W\d_][^\d\\=<>]*(?:\^\{?-?\d\}?)?", content)
    ):
        return f" {content} "
    return f"\x01{content}\x02"


def _is_upright_symbol(found: re.Match[str]) -> bool:
    """A scanned book sets any letter in \\mathrm. Only after a value may it be a unit."""
    letters, before = found[1], found.string[: found.start()].rstrip()[-1:]
    is_short = found[0].startswith("\\mathrm") and len(letters) < 3 and letters.isalpha() and letters != "or"
    return is_short and (
        letters == "d" or before in "=+-({" or not (letters in units.SYMBOLS or units.meaning(letters))
    )


def _with_named_parts(text: str) -> str:
    """The labels in "(a) 3 (b) 5" name the parts, and are no factors."""
    before, *pieces = _PART_LABEL.split(text)
    labels, parts = pieces[::2], pieces[1::2]
    if before.strip() or len(labels) < 2 or not any(labels == series[: len(labels)] for series in _PART_SERIES):
        return text
    return ", ".join(f"\x01part {name}\x02: {part}" for name, part in zip(ascii_lowercase, parts, strict=False))


def _written_out(found: re.Match[str]) -> str:
    """The whole of "1, 3, ..., 9"."""
    shown = [int(found[1]), int(found[2]), *(int(term) for term in found[3].split(",")[1:])]
    step, last = shown[1] - shown[0], int(found[4])
    terms = range(shown[0], last + step, step) if step else range(0)
    if not len(shown) < len(terms) <= _MAX_PROGRESSION or terms[-1] != last or list(terms[: len(shown)]) != shown:
        return found.group()
    return ", ".join(map(str, terms))
