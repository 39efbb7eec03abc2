"""Notation that the parser takes apart into factors, and that a writer may mean as a whole.

Each function respells one formula, given the other. Two formulas are proved equal only if they stay so under each.
"""

import re

from answermatch.values.math.names import GREEK

_LETTER = rf"\\(?:{'|'.join(filter(str.isascii, GREEK))})(?![a-z])|[α-ορ-ωΦΘΨ]|(?<![\\a-zA-Z])[a-zA-Z](?![a-zA-Z])"
_UNSPACED_DIVISOR = re.compile(
    r"(?:(\d) ?)?/ ?((?:\d++|[^\W\d_])(?:[^\W\d_]|\\(?:pi|mu|omega|lambda)(?![a-z]))(?:_\w)?)(?![\w({^])"
)
_CALL = re.compile(rf"({_LETTER})(?:_\d)?(?=[(\[])")
_ONE_TERM = re.compile(r"[(\[](?:\d*+(?:[a-zA-Z](?:\^\d)?){1,2}|\\[a-z]++(?:_\\?\w+)?)[)\]]")
_LETTER_IN_BRACKETS = re.compile(r"(?<![\w}])\[([a-zA-Z])\]")
_MARKED = re.compile(r"\\(vec|mathbf|boldsymbol|hat) ?(\{)? ?(\\\w+ ?\{)?([a-hl-zA-Z])(?![a-zA-Z])(?(3)\})(?(2) ?\})")
_ARGUMENT = re.compile(
    r"\\(?:sin|cos|tan|ln|log)(?:\^\d)? ?(?:\d++|[a-z]|\\[a-z]++)(?=\\[,;] ?[a-zA-Z])"
    r"|(?:sin|cos|tan)(?:\^\d)? ?(?:\\theta |\\phi |[θφ] ?)(?=[a-zA-Z])(?!sin|cos|tan)"
)
_DERIVATIVE = re.compile(
    r"(\\frac\{)?(?P<sign>(?<![a-z])d|∂|\\partial)(?:\^\{?(?P<order>[2-4])\}?)? ?(?P<of>[a-zA-Z]|\\[a-z]++)"
    r"(?(1)\}\{|/)(?P=sign) ?(?P<by>[a-z])(?:\^\{?\d\}?)?(?(1)\})(?![a-zA-Z])"
)
_MAY_BE_DERIVED = re.compile(r"d(?<![a-z]d)|∂|\\partial|\^\{\(")
_DOTS = re.compile(r"\\(d{1,2})ot(?!s\b) ?(\{)?([a-zA-Z]|\\[a-z]++)(?(2)\})|(?<=[yf])\^\{\((?P<order>[2-4])\)\}")
_INCREMENT = re.compile(r"(?:\\Delta ?|Δ|(?<![\\a-z])d)([a-zA-Z])(?![a-z])")
_CAPITALS = re.compile(r"[A-Z]++")
_NUMERAL = re.compile(r"\\overline\{(?=\d*[a-z])([a-z\d]{2,6})\}")
_ZERO_FOR_DEGREES = re.compile(r"\^(?<=\d\d\^)(?:\{0\}|0(?![\d.]))")
_TIMES_E = re.compile(r"(?<![\w.])(\d\d?)e(?=[-+]\d(?!\d))")


def divided(text: str, other: str) -> str:
    """As a/bc may be. After a figure, as in 1/2x, a fraction is likelier."""
    return _UNSPACED_DIVISOR.sub(lambda found: found[0] if found[1] and "π" not in found[0] else _closed(found), text)


def divided_after_a_figure(text: str, other: str) -> str:
    return _UNSPACED_DIVISOR.sub(_closed, text)


def _closed(found: re.Match[str]) -> str:
    return f"{found[1] or ''}/({found[2]})"


def called(text: str, other: str) -> str:
    """A factor needs no brackets around one term. So T(n) makes T a function, in T(n - 1) too, and [x] is one."""
    both = f"{text} {other}"
    if not _ONE_TERM.search(both):
        return text
    calls = [(call[1], _ONE_TERM.match(both, call.end())) for call in _CALL.finditer(both)]
    names = {name for name, term in calls if term and name not in f"fg{term[0]}"}
    names = {name for name in names if sum(name == each for each, _ in calls) > 1}

    def respelled(call: re.Match[str]) -> str:
        name = call[1].removeprefix("\\")
        return rf" \operatorname{{{GREEK.get(name, name)}}}" if call[1] in names else call[0]

    return _LETTER_IN_BRACKETS.sub(r" \\operatorname{of}(\1)", _CALL.sub(respelled, text) if names else text)


def directed(text: str, other: str) -> str:
    """Beside a bare r, a bold r is a vector, and r with a hat is that over its length."""
    names = {
        found[4]
        for each in (text, other)
        for found in _MARKED.finditer(each)
        if re.search(rf"(?<![\\a-z]){found[4]}(?![a-z_])", _MARKED.sub("", each).rpartition("=")[2])
    }

    def respelled(found: re.Match[str]) -> str:
        form = "({0}_v / {0})" if "hat" in found[0] else "{{{0}_v}}"
        return form.format(found[4]) if found[4] in names else found[0]

    return _MARKED.sub(respelled, text) if names else text


def hatted(text: str, other: str) -> str:
    """But for the name that a formula is given, as the ŷ of a fitted line is."""
    name, equals, value = text.rpartition("=")
    return name + equals + _MARKED.sub(lambda found: rf"\tilde{{{found[4]}}}" if "hat" in found[0] else found[0], value)


def ended(text: str, other: str) -> str:
    """As the cosine of "cos θ mg" does after θ."""
    return _ARGUMENT.sub(r"\g<0> \\cdot ", text)


def primed(text: str, other: str) -> str:
    """With y' for dy/dx and for a dot, where all are by one variable, and with u_x for ∂u/∂x."""
    if not _MAY_BE_DERIVED.search(text):
        return text
    plain = {found["by"] for found in _DERIVATIVE.finditer(f"{text} {other}") if found["sign"] == "d"}

    def respelled(found: re.Match[str]) -> str:
        order = int(found["order"] or 1)
        mark = "'" * order if found["sign"] == "d" and len(plain) == 1 else f"_{{{found['by'] * order}}}"
        return f" {{{found['of']}{mark}}} "

    text = _DERIVATIVE.sub(respelled, text)
    return _DOTS.sub(lambda dots: f"{dots[3] or ''}" + "'" * int(dots["order"] or len(dots[1])), text)


def incremented(text: str, other: str) -> str:
    """ΔV and dV are one symbol each, so P dV is not V dP."""
    is_usual = "Delta" in text + other or "Δ" in text + other or (_INCREMENT.search(text) and _INCREMENT.search(other))
    return _INCREMENT.sub(r" {\1_d}", text) if is_usual else text


def segmented(text: str, other: str) -> str:
    """Where capitals come only in pairs, each pair is a length or a name, as in AB · CD."""
    runs = _CAPITALS.findall(f"{text} {other}")
    is_paired = len(runs) > 2 and all(len(run) == 2 for run in runs) and not re.search("vec|arrow", text + other)
    return _CAPITALS.sub(lambda pair: " {}_{} ".format(*sorted(pair[0])), text) if is_paired else text


def in_places(text: str, other: str) -> str:
    """A line over ab makes it 10a + b."""
    return _NUMERAL.sub(
        lambda found: "({})".format("+".join(f"{10**at}*{digit}" for at, digit in enumerate(found[1][::-1]))), text
    )


def with_degrees(text: str, other: str) -> str:
    return _ZERO_FOR_DEGREES.sub("°", text)


def with_euler(text: str, other: str) -> str:
    """Beside another e, 2e-1 is no power of ten."""
    if not ("e+" in text or "e-" in text):
        return text
    has_another = re.search(r"(?<![\\a-z])e(?![a-z])", _TIMES_E.sub("", f"{text} {other}"))
    return _TIMES_E.sub(r"\1 e ", text) if has_another else text
