"""Removing the Markdown and LaTeX that decorates a value without changing it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from answermatch.values.latex import usual_latex

_PAIRS = (
    ("**", "**"),
    ("__", "__"),
    ("```", "```"),
    ("`", "`"),
    ("$$", "$$"),
    ("$", "$"),
    ("\\(", "\\)"),
    ("\\[", "\\]"),
    ("*", "*"),
    ('"', '"'),
    ("“", "”"),
    ("「", "」"),
    ("'", "'"),
    *((f"<{tag}>", f"</{tag}>") for tag in ("b", "strong", "em", "i", "u", "mark", "code", "p")),
)
_PAIRS_BY_START = {opener[0]: [pair for pair in _PAIRS if pair[0][0] == opener[0]] for opener, _ in _PAIRS}
_WRAPPER = re.compile(
    r"\\(?:boxed|fbox|mathbf|boldsymbol|displaystyle|ensuremath|underline|num|[lL]arge|(?:text)?color\{\w+\})\s*\{"
    r"|\\(?:text|textbf|mathrm)\{(?=[^{}]*(?:[=$]|\\[dt]?frac|\\sqrt))(?![^{}]*(?<![\\a-z])[a-z]{3})"
    r"|\\text(?:bf|it|rm)?\{(?=(?! ?\(?[A-Za-z]\)? ?\})[^{}]++\})"
)
_SWITCH = re.compile(
    r"\\(?:[lL]arge|color\{\w+\}) ?(?=[^{a-z])|(?:\\(?:[,;:! ]|(?:q?quad|\w+style|therefore|implies)\b) *)++(?=.)"
    r"|\\(?:Longr|R)ightarrow\b(?=.*\w)(?!.*arrow)"
    r"|\\text\w*\{ ?(?i:(?:the )?(?:final |correct )?(?:answer|result|solution|value)s?(?: is:?| are:?|:)) ?\}(?=.)"
)
"""What may stand before a value and leave it as it is."""
CROSSES = "❌✗✘❎"
END_SIGN = r"\\(?:(?:black)?square|qed|checkmark|Box)\b"
_PADS = ("\\,", "\\;", "\\:", "\\!", "\\", "\\quad", "{.}", "ively", "ively}", "square", "qed", "checkmark", *"✓✔✅")
_PADDING = re.compile(
    rf"(?<!\\)(?:(?:,? ?\\text\{{,? ?respectively\}}|,? respectively|\\text\{{\.\}}|[✓✔✅]"
    rf"|(?<![-+=×] )(?<![-+=×]){END_SIGN})"
    r"| *\\(?:[,;:! ]|quad|$)| )++$"
)
_CODE_LANGUAGE = re.compile(r"\A[a-z][a-z+#]{0,11}\n(?=\s*+\S)")
_OF_A_SET = re.compile(r"[,:|;]|\\mid|^\{(?:\{|\\rm)")
_BARE_LIMIT = re.compile(r"(?<=\\sum_)[a-z] ?= ?\d")
_MODULE = re.compile(r"(?<![\w.])(?:np|sp|numpy|sympy|c?math)\.(?=[a-zA-Z]\w*\(|(?:pi|e|E|oo|inf)\b)")
_REPR = re.compile(
    r"(?:\w+\.)?(?:(?:Matrix|array)\((\[[^=]*\])\)|(?:(?:float|int)\d\d|Decimal|tensor)\('?(-?[\d.e+-]+)'?\))"
)
_SIUNITX = re.compile(r"\\(?:SI|qty)\{([^{}]*+)\}\{([^{}\\]*+)\}")
_TYPED_KET = re.compile(r"(?<![\w|])\|([\w↑↓+,-]{1,8})>(?![=\d]| ?-?\w+\W*$)|\\ket\{([^{}]{1,40})\}")
_SINGLE_BACKSLASH = re.compile(r"(?<!\\)(?:\\\\)*+\\")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_MATH_DELIMITER = re.compile(r"\\[()\[\]]")
_MAX_LAYERS = 8

ALIGNED = r"\\begin\{(?P<layout>align\w*\*?|gather\w*\*?|equation\*?|split|array(?=\}\{[lcr]{1,2}\}))\}(?:\{[lcr]+\})?"
"""A pattern for the start of an environment that only lays equations out in rows."""
_ONE_ROW = re.compile(rf"{ALIGNED}((?:(?!\\begin|\\\\).)+)\\end\{{\1\}}", re.DOTALL)
INEQUALITY = r"(?:[<>≤≥≠]|\\[lgn]e(?!ft|g))"
"""A pattern for the start of its sign. The space after the command is often lost."""
_PLACES = (
    r"(?:(?:\d\d? ?|(?:one|two|three|four) )(?:d\.? ?p|s\.? ?f|decimal places?"
    r"|sig(?:nificant|\.)? (?:fig(?:ure)?|digit)s?)"
    r"|the nearest (?:10*|0\.0*1(?: ?%| [a-z]{1,2})?|(?:ten|hundred|thousand)(?:th)?))\b"
)
PRECISION = re.compile(rf"\((?<=..)(?:(?:(?:correct|rounded) )?to )?{_PLACES}\.?\)")
"""A remark on how a value was rounded. Its figure is no value."""
PRECISION_AFTER = re.compile(
    rf"(\d(?:[$%°}}A-Za-z]|\\\))*+(?: [^\s\d,.]{{1,8}})??)(,? (?:correct |rounded )?to {_PLACES})(?! \w)"
)
"""The end of a figure, and such a remark without brackets."""
TEXT_COMMAND = re.compile(
    r"\\(?:text(?:bf|it|rm|tt|sf|normal|up)?|math(?:rm|bf|it|sf|tt)|mbox|hbox|operatorname|emph|boxed|f(?:rame)?box"
    r"|si|num|unit|ce|pu)"
    r"\s*+\{([^{}]*+(?:\{[^{}]*+\}[^{}]*+)*+)\}"
)
_WORDS_IN_MATH = re.compile(r"\\text(?:bf|it|rm)?\{([^{}]*+)\}")
_OPENS_A_SENTENCE = re.compile(r"\W*+[^\W\d_]")
_TYPED = re.compile(r"(?:[-+*/=\d.,:; ]|\\[$%]|\{,\})*+")
_BEFORE_A_STOP = re.compile(r" (?=[.,;:](?: |$))")
_DIGIT_GROUP = re.compile(r"(?<=\d)(?:\{,\}|,\\!\s?|\\[,;! ]|[\u2009\u202f\u00a0])(?=\d{3}(?!\d))")
_UNBROKEN_SPACE = re.compile(
    r"[\u00a0\u2009\u202f](?<![ÂÃ].)(?:(?<!\d.)|(?!\d{3}(?!\d)))|[\u200b\ufeff](?:(?<!\w.)|(?!\w))"
)
_TIE = re.compile(r"~(?<=\d~)[^\W\d]")
_THIN_SPACE = re.compile(r"\\[,;! ]")
_SPACING = re.compile(r"\\[,;! ()\[\]]|\\quad(?![a-zA-Z])|(?<=\S)~|~(?![ \d.$])|\*\*(?![\d(-])")
_SMALL_FRACTION = re.compile(r"\\frac\s*+(?:\{\s*+(-?\d++)\s*+\}|(\d))\s*+(?:\{\s*+(\d++)\s*+\}|(\d))")
_DEGREE = re.compile(r"(?:\{\s*\})?\^\s*+(?:\{\s*+(?:\\(?:text)?circ|o)\s*+\}|\\(?:text)?circ)|\\(?:text)?degree|º|˚")
_SYMBOLS = {
    "times": "×",
    "cdot": "·",
    "approx": "≈",
    "sim": "~",
    "mu": "µ",
    "Omega": "Ω",
    "AA": "Å",
    "pounds": "£",
    "euro": "€",
    "%": "%",
    "$": "$",
    "&": "&",
    "_": "_",
    "#": "#",
}
_SYMBOL = re.compile(r"\\(?:(mu) *|(times|cdot|approx|sim|Omega|AA|pounds|euro)(?![a-zA-Z])|([%$&_#]))")
_MATH_DOLLARS = re.compile(r"(?<!\\)\$\$?+((?:[^$\\]|\\.){1,500}+)\$\$?(?!\d)")
_ONLY_IN_FORMULAS = re.compile(
    r"[\\√<>≤≥∞∪](?:(?<!\\)|sqrt|pi\b|infty|sin|cos|tan|log|ln|begin|cup|pm|[lg]eq?\b|in\b|frac\{ ?[a-zA-Z])"
)
_SCRIPT_AS_MATH = re.compile(r"\\\((?<=\S..)([\^_](?:\w|\{[^{}]{1,20}\}))\\\)")
_SUPERSCRIPT_RUN = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n")
_SUBSCRIPT_RUN = re.compile("[₀-₉]+")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_VULGAR = dict(zip("½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞", "12 13 23 14 34 15 25 35 45 16 56 18 38 58 78".split(), strict=True))  # noqa: SIM905
OTHER_SIGNS = {
    **{ord(sign): usual for sign, usual in zip("⁄∕⋅∙∶⩽⩾𝜋˚⨯✕", "//··:≤≥π°××", strict=True)},
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x1D400, 0x1D49C)},  # bold and italic letters
    **{code: str((code - 0x1D7CE) % 10) for code in range(0x1D7CE, 0x1D800)},  # and digits
}
"""Each for one of the same length, so that a text keeps its places."""
_LOOK_ALIKES = {
    **OTHER_SIGNS,
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **{zero + digit: str(digit) for zero in (0x660, 0x6F0, 0x966, 0x9E6, 0xE50) for digit in range(10)},
    **dict.fromkeys(map(ord, "−–—‐‑‒﹣"), "-"),
    **dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"), ""),
    **{ord(sign): rf"\frac{{{digits[0]}}}{{{digits[1]}}}" for sign, digits in _VULGAR.items()},
    **{ord(a): b for a, b in {"℃": "°C", "℉": "°F", "’": "'"}.items()},
    **{0x2160 + at: numeral for at, numeral in enumerate(["I", "II", "III", "IV"])},
    **dict.fromkeys(map(ord, "≃≅≒"), "≈"),
    ord("\u2126"): "Ω",
    ord("º"): "°",
    ord("、"): ",",
    ord("\u212b"): "Å",
    ord("μ"): "µ",
    ord("\u2206"): "Δ",
}


def closing_brace(text: str, start: int) -> int:
    """The index of the brace that closes the one just before `start`, or -1."""
    end = text.find("}", start)
    if end < 0 or (text.find("{", start, end) < 0 and text[end - 1] != "\\"):
        return end
    depth = 1
    for brace in _BRACE.finditer(text, start):
        sign = brace.group()
        depth += (sign == "{") - (sign == "}")
        if depth == 0:
            return brace.start()
    return -1


def unwrap(text: str) -> str:
    """Strip what surrounds a whole value: emphasis, quotes, math delimiters, a box, a full stop."""
    for _ in range(_MAX_LAYERS):
        text = text.strip()
        if text.endswith(_PADS) and (padding := _PADDING.search(text, max(1, len(text) - 40))):
            text = text[: padding.start()]
        if text.endswith((".", "。", ",", ";")) and not text.endswith(("..", ". .", "\\right.", "\\,", "\\;")):
            text = text[:-1].rstrip()
        if text.endswith(")") and (printed := _REPR.fullmatch(text)):
            return printed[1] or printed[2]
        if text[:1] not in _PAIRS_BY_START and text[:1] != "{":
            break
        inner = _inside(text)
        if inner is None:
            break
        text = inner
    return text


def _inside(text: str) -> str | None:
    if text[0] == "{":  # with a comma it is a set, and with a colon an object
        is_group = not _OF_A_SET.search(text) and closing_brace(text, 1) == len(text) - 1 > 1
        return text[1:-1] if is_group else None
    for opener, closer in _PAIRS_BY_START[text[0]]:
        if text.startswith(opener) and text.endswith(closer) and len(text) >= len(opener) + len(closer):
            inner = text[len(opener) : -len(closer)]
            inner = _CODE_LANGUAGE.sub("", inner) if opener == "```" and inner.endswith("\n") else inner
            return None if closer in inner.replace("\\$", "") else inner
    if text.startswith("\\begin") and (row := _ONE_ROW.fullmatch(text)):
        return row[2].replace("&", " ") if "{array}" not in text or "&" not in row[2] else None
    wrapper = _WRAPPER.match(text)
    if wrapper and closing_brace(text, wrapper.end()) == len(text) - 1:
        return text[wrapper.end() : -1]
    return text[switch.end() :] if (switch := _SWITCH.match(text)) else None


def standard_characters(text: str) -> str:
    """Respell Unicode signs and digits, and close up digit groups that LaTeX or thin spaces set apart."""
    if "\\\\" in text and not _SINGLE_BACKSLASH.search(text) and re.search(r"\\[a-z]{2}", text):
        text = text.replace("\\\\", "\\")  # escaped once too often
    text = usual_latex(text).replace("$,$", "$, $")
    if "p." in text or "y." in text or "h." in text:
        text = _MODULE.sub("", text)
    if "m_" in text:
        text = _BARE_LIMIT.sub(r"{\g<0>}", text)
    if "\\SI{" in text or "\\qty{" in text:
        text = _SIUNITX.sub(r"\1 \\text{\2}", text)
    if "|" in text or "\\ket" in text:
        text = _TYPED_KET.sub(lambda ket: rf"|{ket[1] or ket[2]}\rangle ", text)
    if "\\(^" in text or "\\(_" in text:
        text = _SCRIPT_AS_MATH.sub(r"\1", text)
    if not text.isascii() or "{,}" in text or ("\\" in text and _THIN_SPACE.search(text)):
        text = _DIGIT_GROUP.sub("", text).replace("{,}", ",")
    if text.isascii():
        return text
    text = _SUPERSCRIPT_RUN.sub(lambda run: "^{" + run.group().translate(_SUPERSCRIPTS) + "}", text)
    text = _SUBSCRIPT_RUN.sub(lambda run: "_{" + run.group().translate(_SUBSCRIPTS) + "}", text)
    return text.translate(_LOOK_ALIKES)


def plain_spaces(text: str) -> str:
    """With the usual space, hyphen and Arabic separators, unless the space groups a number's digits."""
    if text.isascii():
        return text
    return _UNBROKEN_SPACE.sub(" ", text).replace("\u2011", "-").replace("\u066b", ".").replace("\u066c", ",")


def as_spaces(found: re.Match[str]) -> str:
    """For `sub`, to drop a match and keep the places of the rest."""
    return " " * len(found[0])


def degree_signs(text: str) -> str:
    has_one = "circ" in text or "degree" in text or ("o" in text and "^" in text) or not text.isascii()
    return _DEGREE.sub("°", text) if has_one else text


def is_surely_formula(text: str) -> bool:
    """A quick sign that the text is no plain number, range or date."""
    return _ONLY_IN_FORMULAS.search(text) is not None


def without_dollars(text: str) -> str:
    """Without those that come in pairs around math."""
    return _MATH_DOLLARS.sub(lambda math: math[1], text) if text.count("$") > 1 else text


def plain(text: str) -> str:
    """The text as it would be typed without LaTeX. Commands that carry a value, such as a root, are left in."""
    text = standard_characters(text)
    text = without_dollars(text)
    if "\\" in text or "**" in text or "^" in text or _TIE.search(text):
        text, commands = TEXT_COMMAND.subn(lambda command: f" {command[1]}", text)
        if commands:
            text = TEXT_COMMAND.sub(lambda command: f" {command[1]}", text)
        text = _SMALL_FRACTION.sub(lambda f: f" {f[1] or f[2]}/{f[3] or f[4]}", degree_signs(text))
        text = _SYMBOL.sub(lambda symbol: _SYMBOLS[symbol[1] or symbol[2] or symbol[3]], _SPACING.sub(" ", text))
    return " ".join(text.split())


def as_sentence(text: str) -> str:
    """Math that is a sentence in text commands, as it would be typed. A mere label before a formula stays as it is."""
    pieces = _WORDS_IN_MATH.split(text)
    if len(pieces) < 3 or pieces[0].strip() or not _OPENS_A_SENTENCE.match(pieces[1]):
        return text
    maths = [_SPACING.sub(" ", usual_latex(each)).strip() for each in pieces[::2]]
    if " " not in pieces[1].strip() and not all(map(_TYPED.fullmatch, maths)):
        return text
    pieces[::2] = (each if _TYPED.fullmatch(each) else f"${each}$" for each in maths)
    return _BEFORE_A_STOP.sub("", " ".join(" ".join(pieces).split()))


def top_level(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The pattern's matches that stand outside all brackets and braces."""
    depth = at = 0
    for found in pattern.finditer(text):
        between = text[at : found.start()]
        if "\\" in between:
            between = _MATH_DELIMITER.sub("", between).replace("\\begin{cases", "({").replace("\\end{cases", "){")
        depth = max(0, depth + sum(map(between.count, "([{")) - sum(map(between.count, ")]}")))
        at = found.start() if depth else found.end()
        if not depth:
            yield found


def between(spans: Iterable[tuple[int, int]], text: str) -> list[str]:
    """The pieces that are left where these spans are cut out."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
