"""A position in a stream of tokens, and how deep the parser has gone."""

from answermatch.values.limits import MAX_DEPTH, LimitError
from answermatch.values.math.nodes import ParseError
from answermatch.values.math.tokens import Token

_END = Token("")


class Cursor:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = [*tokens, _END, _END, _END, _END]
        self.at = 0
        self.kind = self.tokens[0].kind
        self.depth = 0
        self.in_bars = False

    def take(self) -> Token:
        token = self.tokens[self.at]
        if not token.kind:
            raise ParseError("the formula ends too early")
        self.at += 1
        self.kind = self.tokens[self.at].kind
        return token

    def accept(self, *kinds: str) -> bool:
        if self.kind not in kinds:
            return False
        self.take()
        return True

    def expect(self, kind: str) -> None:
        if self.kind != kind:
            raise ParseError(f"unexpected {self.tokens[self.at].text or self.kind or 'end'}")
        if kind:
            self.take()

    def ahead(self, count: int) -> Token:
        return self.tokens[self.at + count]

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise LimitError(f"a formula may be nested at most {MAX_DEPTH} deep")
