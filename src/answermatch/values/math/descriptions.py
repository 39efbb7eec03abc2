"""A set of numbers in words or congruences, as clauses of plain formulas: "n is odd" is 2κ + 1, for any integer κ."""

import re
from typing import NamedTuple

from answermatch.values.markup import TEXT_COMMAND, between, standard_characters, top_level
from answermatch.values.math.compare import read_formula
from answermatch.values.math.nodes import Node, ParseError
from answermatch.values.numbers import DIGIT_RUN

LARGEST_LISTED = 100
"""The primes are known up to here."""
_PRIMES = "\\{" + ",".join(str(n) for n in range(2, LARGEST_LISTED) if all(n % d for d in range(2, n))) + "\\}"
_CLASSES = {
    r"even": "2κ",
    r"odd": "2κ + 1",
    r"(?:multiples? of|divisible by) \d+": "#κ",
    r"powers? of \d+": "#^|κ|",
    r"(?:perfect )?squares?": "κ^2",
    r"(?:perfect )?cubes?": "κ^3",
    r"primes?": _PRIMES,
    r"composite": f"(1, ∞) ∖ {_PRIMES}",
    r"integers?": "ℝ",
    r"naturals?": "(0, ∞)",
    r"reals?": "ℝ",
    r"non-?negative": "[0, ∞)",
    r"non-?zero": "ℝ ∖ \\{0\\}",
    r"positive": "(0, ∞)",
    r"negative": "(-∞, 0)",
}
"""The words for a class of numbers, and its members, with # for their figure. Those before "real" are whole."""
_WHOLE_CLASSES = list(_CLASSES).index("reals?")
_CLASS = re.compile(rf"\b(?:not (?:an? )?)?(?:{'|'.join(f'({words})' for words in _CLASSES)})\b", re.IGNORECASE)
_HAS_A_WORD = re.compile(r"(?<![\\a-zA-Z])[a-zA-Z]{3}")
_FILLER = re.compile(r"\b(?i:all|any|every|some|each|arbitrary|is a|is|are|an|the|numbers?|values? of)\b")
_NUMBER_SET = re.compile(
    r"(?:(?:\\in|∈) ?(?:\\math\w+ ?)?|\\mathbb ?|(?=[ℤℕℝ]))(\{)?([ZNRℤℕℝ])(?(1)\})(?![a-z])"
    r"( ?[\^_](\{)? ?(?:[+*]|> ?0)(?(4) ?\}))?"
)
_SET_NAMES = dict(zip("ZNRℤℕℝ", ("integer", "natural", "real") * 2, strict=True))
_OVER_ALL_INTEGERS = r"\\bigcup_\{ ?[a-z] *+(?:integer *+\}|= ?-\\infty\}\^\{?\+?\\infty\}?)"
_LAYOUT = re.compile(rf"\\[ ,;]|\\q?quad|\\left|\\right|{_OVER_ALL_INTEGERS}")
_BUILDER = re.compile(r"\\\{([^|:]+?)(?:\\mid|[|:])(.+)\\\}$")
_DOMAIN_IN_BRACKETS = re.compile(r"\( ?([a-z] [a-z ]+)\)")
_SHARED_DOMAIN = re.compile(r"(?<=[,;] )([a-z]), ?([a-z]) (integer)")
_NUMBERED_ROOT = re.compile(r"\bx_\{?\d\}? ?=")
_CONGRUENCE = re.compile(r"(\\not ?)?(?:\\equiv|≡)([^=≡]{1,40}?)\(?(?:\\[pb]?mod|\bmod\b) ?\{?(\d+)\}? ?\)?")
_DIVIDES = re.compile(r"(?<![\w|])(\d+) ?(?:\\(n?)mid|[|∣]) ?([a-zA-Z])\b(?!\|)")
_GOES_ON = re.compile(r"(?:^|(?<=[={])) ?(?:\d{1,3}, ?){3,9}(?:\\[lc]?dots|\.\.\.|…)")
_JOIN = re.compile(
    r"(?<!\\)(?:[,;] *)?(?:\b(?:(?P<or>or)|(?P<where>where|for|with|such that)|and)\b|[,;]"
    r"|(?P<but>\b(?:except(?: for)?|excluding|other than|but(?: not)?)\b|\\setminus))"
)


class Clause(NamedTuple):
    join: str
    """How it follows the one before: "or", "and" (or a comma), "where" or "but"."""
    subject: str
    conditions: list[tuple[Node, bool]]
    """Each formula that its members satisfy, and whether that is denied."""
    is_whole: bool
    has_primes: bool
    is_listed: bool = False
    """It names its members, rather than bounding them."""


def has_a_class(text: str) -> bool:
    return (
        _HAS_A_WORD.search(text) is not None and _CLASS.search(text.replace(" } ", " ").replace(" }", " ")) is not None
    )


def clauses(text: str) -> list[Clause]:
    """Raises ParseError or LimitError."""
    text = _respelled(text)
    joins = list(top_level(_JOIN, text))
    names = ["or", *(join.lastgroup or "and" for join in joins)]
    pieces = between((join.span() for join in joins), text)
    return [_clause(name, piece) for name, piece in zip(names, pieces, strict=True)]


def _respelled(text: str) -> str:
    text = _NUMBER_SET.sub(lambda name: f" {'positive ' * bool(name[3])}{_SET_NAMES[name[2]]} ", text)
    text = TEXT_COMMAND.sub(r" \1 ", standard_characters(text).replace("$", ""))
    text = " ".join(_LAYOUT.sub(" ", text).split()).replace(" of two", " of 2")
    text = _BUILDER.sub(
        lambda own: own[2] if re.fullmatch(r" ?\\?[a-z]+ ?", own[1]) else f"{own[1]} for {own[2]}", text
    )
    text = _NUMBERED_ROOT.sub("x =", _SHARED_DOMAIN.sub(r"\1 \3, \2 \3", text))
    text = _DOMAIN_IN_BRACKETS.sub(r" for \1", text)
    text = _DIVIDES.sub(lambda found: f"{found[3]} {'not ' * bool(found[2])}divisible by {found[1]}", text)
    return _GOES_ON.sub(_as_progression, _CONGRUENCE.sub(_as_multiples, text))


def _as_multiples(found: re.Match[str]) -> str:
    residues = DIGIT_RUN.sub(rf"\g<0> + {found[3]}κ", re.sub(r",? (?:or|and) ", ",", found[2]))
    return f"{'∉' if found[1] else '∈'} \\{{{residues}\\}}"


def _as_progression(found: re.Match[str]) -> str:
    first, second, *rest = map(int, DIGIT_RUN.findall(found[0]))
    is_even_paced = rest == [first + (second - first) * at for at in range(2, len(rest) + 2)]
    if first and not is_even_paced and rest == [first * (second // first) ** at for at in range(2, len(rest) + 2)]:
        return f"{first} * {second // first}^|κ|" if len(rest) > 1 else found[0]
    return f"{first} + {second - first}|κ|" if is_even_paced else found[0]


def _clause(join: str, text: str) -> Clause:
    classes = [((found.lastindex or 0) - 1, found[0]) for found in _CLASS.finditer(text)]
    formulas = [
        ([*_CLASSES.values()][at].replace("#", "".join(DIGIT_RUN.findall(words))), words) for at, words in classes
    ]
    conditions = [(read_formula(formula)[0], words.startswith("not ")) for formula, words in formulas]
    is_whole, has_primes = any(at < _WHOLE_CLASSES for at, _ in classes), any(_PRIMES in each for each, _ in formulas)
    rest = _FILLER.sub(" ", _CLASS.sub(" ", text)).strip()
    if conditions and len(rest) < 2 and not rest.isdigit():
        return Clause(join, rest, conditions, is_whole, has_primes)
    node, further = read_formula(rest)
    first = node.args[0] if node.op == "list" else node  # a ± makes two of it
    sides = first.args if first.op == "relation" else ()
    if further or (conditions and not sides):
        raise ParseError("a further condition, or a unit, as in 5 square units")
    subject = next((side for side in (sides[1:2] if len(sides) == 3 else sides) if side.op == "variable"), None)
    is_listed = not sides or first.name in ("=", "∈")
    if subject and node.name in ("≠", "∉"):
        join, node = "but", sides[sides[0] is subject]
    conditions.append((node, False))
    return Clause(join, subject.name if subject else "", conditions, is_whole, has_primes, is_listed)
