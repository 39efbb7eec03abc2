"""Formulas of propositional and predicate logic, in any textbook's signs."""

import re
from functools import lru_cache, reduce
from hashlib import shake_128
from operator import and_, or_

from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, different, same, unsure
from answermatch.values.limits import LimitError
from answermatch.values.markup import standard_characters, unwrap
from answermatch.values.math.cursor import Cursor
from answermatch.values.math.nodes import Node, ParseError, walk
from answermatch.values.math.tokens import Token

_SIGNS = {
    "↔": r"[↔⇔≡]|<[-=]>|\\(?:iff|equiv|[lL]eftrightarrow)\b",
    "→": r"[→⇒⊃]|[-=]>|\\(?:to|implies|supset|[rR]ightarrow)\b",
    "∨": r"∨|(?<= )v(?= )|\\(?:lor|vee)\b",
    "⊕": r"[⊕⊻]|\\oplus\b",
    "∧": r"[∧•·]|\\?&|\\(?:land|wedge|cdot|bullet)\b",
    "¬": r"[¬~∼]|\\(?:neg|lnot|sim)\b",
    "∃": r"\((?:∃|\\exists) ?[t-z]\)|(?:∃|\\exists) ?[t-z]",
    "∀": r"\((?:∀|\\forall)? ?[t-z]\)|(?:∀|\\forall) ?[t-z]",
    "atom": r"[A-Z](?:\([a-z](?:, ?[a-z]){0,3}\)|[a-z]{0,3})|[pqrs]",
    "(": r"\\?[(\[{]",
    ")": r"\\?[)\]}]",
}
"""The five that join two formulas come first, the loosest at the top."""
_KINDS = list(_SIGNS)
_JOINS = _KINDS[:5]
_TOKEN = "|".join(f"({pattern})" for pattern in _SIGNS.values()) + r"|\\(?:left|right|[,; ])|\s|(.)"
_ONLY_IN_LOGIC = re.compile(
    r"[⊃∨∧¬∀∃]|~ ?[(A-Zp-s]|\b[A-Z][a-z]{0,2} [•≡]|\\(?:l?and|lor|wedge|vee|neg|forall|exists)\b|^[p-s] [→↔]"
)
_NO_FORMULA = re.compile(r"\\[()\[\]]|[$\n\"“”*，。：]|(?<![\\\w])(?:[A-Z]?[a-z]{4,}|[a-z]{2,3}|The|So)\b")
_MAX_CHARS, _PROSE_CHARS, _MAX_QUANTIFIERS = 200, 2_000, 4
_THINGS = "012"
_WORLD_BYTES = 512


class _Parser(Cursor):
    def joined(self, level: int = 0) -> Node:
        if level == len(_JOINS):
            return self.single()
        left = self.joined(level + 1)
        return Node(_JOINS[level], (left, self.joined(level))) if self.accept(_JOINS[level]) else left

    def single(self) -> Node:
        token = self.take()
        letters = "".join(filter(str.isalpha, token.text))
        if token.kind == "atom":
            return Node("atom", name=letters)
        self.descend()
        if token.kind == "(":
            node = self.joined()
            self.expect(")")
        elif token.kind in ("¬", "∀", "∃"):
            node = Node(token.kind, (self.single(),), letters[-1:] * (token.kind != "¬"))
        else:
            raise ParseError(f"unexpected {token.text}")
        self.depth -= 1
        return node


@lru_cache(maxsize=16)
def _parsed(text: str) -> Node | None:
    found = re.finditer(_TOKEN, standard_characters(unwrap(text)) if len(text) <= _MAX_CHARS else "")
    parser = _Parser([Token([*_KINDS, "other"][each.lastindex - 1], each[0]) for each in found if each.lastindex])
    try:
        node = parser.joined()
        parser.expect("")
    except (ParseError, LimitError):
        return None
    return node if sum(part.op in ("∀", "∃") for part in walk(node)) <= _MAX_QUANTIFIERS else None


def is_logic(text: str) -> bool:
    return _ONLY_IN_LOGIC.search(text, 0, _MAX_CHARS) is not None and _parsed(text) is not None


def logic_in(prose: str) -> str:
    """The longest formula between words, and the last of those. The others are its pieces, or drafts."""
    pieces = (piece.strip(" .,:;") for piece in _NO_FORMULA.split(prose[-_PROSE_CHARS:]))
    return max(reversed([*filter(is_logic, pieces)]), key=len, default="")


def _truth(node: Node, bound: dict[int, str]) -> int:
    """Each bit is its truth in one world of three things, where facts hold or fail as a hash has it."""
    if node.op == "atom":
        fact = node.name[0] + node.name[1:].translate(bound)
        return int.from_bytes(shake_128(fact.encode()).digest(_WORLD_BYTES), signed=True)
    if node.op in ("∀", "∃"):
        cases = (_truth(node.args[0], bound | {ord(node.name): thing}) for thing in _THINGS)
        return reduce(and_ if node.op == "∀" else or_, cases)
    one, other = (*(_truth(arg, bound) for arg in node.args), 0)[:2]
    return {"¬": ~one, "∧": one & other, "∨": one | other, "→": ~one | other, "⊕": one ^ other}.get(
        node.op, ~(one ^ other)
    )


def compare_logic(answer: str, reference: str) -> Finding | None:
    """None if the answer is no formula."""
    given, wanted = _parsed(answer), _parsed(reference)
    if given is None or wanted is None:
        return None
    if given == wanted:
        return same("the same formula")
    if _truth(given, {}) == _truth(wanted, {}):
        # The question may ask for one of the equivalent forms, and is seldom asking for a longer one.
        is_longer = len(walk(given)) > len(walk(wanted)) + 2
        return unsure(PARTLY if is_longer else GRANTED, "equivalent", "another formula, with the same truth values")
    ours, theirs = ({part.name[0] for part in walk(side) if part.op == "atom"} for side in (given, wanted))
    if ours <= theirs:
        return different("the formulas differ in their truth values")
    return unsure(UNKNOWN, "other_symbols", "the formulas use different letters, which may stand for the same things")
