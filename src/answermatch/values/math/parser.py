"""A precedence-climbing parser from tokens to a syntax tree: lists, relations, sets and matrices of formulas."""

from itertools import pairwise, takewhile

from answermatch.values import units
from answermatch.values.language import ENGLISH
from answermatch.values.math.arithmetic import ArithmeticParser, marked
from answermatch.values.math.nodes import Node, ParseError, divide, joined, substitute, whole_number
from answermatch.values.math.shapes import unknown_of
from answermatch.values.math.tokens import Token, tokenize

_RELATIONS = frozenset("=≈<>≤≥≠∈∉")
_SET_OPERATIONS = {"∪": "union", "∩": "intersection", "∖": "difference"}
_ENDS_ITEM = frozenset({"", ",", "and", "or", ")", "]", "}", "\\}", "⟩", "&", "\\\\", "end"}) | _RELATIONS
_OPENERS = {"}": "{", ")": "("}
# A lone number or letter need not descend through every level.
_LEAVES = ("number", "variable", "constant")
_CLOSES_LEAF = ("", ",", ")", "]", "\\}")
_PREPOSITIONS = frozenset({"of", "by", "from", "before", "after", "without"})
_LINKS = frozenset({"is", "are", "was", "equals", "be"})


def parse(text: str, *, group_digits: bool = True) -> Node:
    """Raises ParseError, or LimitError for a formula that is too long or too deep."""
    parser = _Parser(tokenize(text, group_digits=group_digits))
    node = parser.listing()
    parser.expect("")
    return node


class _Parser(ArithmeticParser):
    """One method per level of precedence, loosest first."""

    def listing(self) -> Node:
        if self.kind in ("∀", "∃"):
            return self.quantified()
        return joined("list", self.items())

    def quantified(self) -> Node:
        """Its variable has no name of its own, since any other would do."""
        sign, domain = self.take().kind, self.sum()
        bound = {domain.name: Node("variable", name=f"x{self.depth}")}
        if self.kind in _RELATIONS:
            domain = Node("relation", name=self.take().kind, args=(domain, self.sum()))
        while self.accept(",", ":", "word"):
            pass
        self.descend()
        return substitute(Node("quantified", (domain, self.listing()), sign), bound)

    def items(self) -> list[Node]:
        items = [self.conjunction()]
        while self.accept(",", "or"):
            self.accept("and", "or")
            items.append(self.conjunction())
        if len(items) == 1 and items[0].op != "list":
            return items
        return [part for item in items for part in (item.args if item.op == "list" else (item,))]

    def conjunction(self) -> Node:
        if self.kind in _LEAVES and self.ahead(1).kind in _CLOSES_LEAF:
            return self.atom()
        items = [self.labelled()]
        while self.accept("and"):
            items.append(self.labelled())
        if len(items) == 1:
            return items[0]
        # "x > 1 and x < 3" is one condition; "1 and 3" and "x = 1 and y = 3" are lists.
        bounds = all(item.op == "relation" and "=" not in item.name for item in items)
        return joined("and" if bounds else "list", items)

    def labelled(self) -> Node:
        """Words before a value name it, as in "minimum: 3" or "the area is 4"."""
        words = []
        while self.kind == "word" or (self.kind == "function" and self.is_a_label()):
            words.append(self.take().text.lower())
        if not words:
            return self.relation()
        if words[-1] in ENGLISH.words("numbered") and self.kind == "number" and self.ahead(1).kind == ":":
            words.append(self.take().text)
        if not self.accept(":", "=", "≈") and self.kind in _ENDS_ITEM:
            return Node("words", name=" ".join(words))
        is_related = words[-1] in _PREPOSITIONS and self.kind == "number"
        if is_related or any(word in units.QUALIFIERS and word not in _LINKS for word in words):
            raise ParseError("the words change the value")
        label = " ".join(word for word in words if word not in _LINKS and word != "the")
        return Node("labelled", (self.relation(),), label)

    def is_a_label(self) -> bool:
        """Of the function ahead. No maximum is taken of one number."""
        is_extreme = self.ahead(0).text in ("max", "min") and self.ahead(1).kind in ("number", "-")
        return is_extreme or self.ahead(1).kind in (":", "=", "word")

    def relation(self) -> Node:
        self.accept("=", "≈")
        operands, signs = [self.measured()], []
        while self.kind in _RELATIONS:
            signs.append(self.take().kind)
            operands.append(self.measured())
        return joined("relation", operands, " ".join(signs))

    def measured(self) -> Node:
        node = self.set_expression()
        if self.kind == "pmod" or (self.kind == "(" and self.ahead(1).kind == "mod"):
            bracketed = self.take().kind == "(" and self.accept("mod")
            modulus = whole_number(self.atom())
            if modulus is None or (bracketed and not self.accept(")")):
                raise ParseError("unreadable modulus")
            return Node("unit", (node,), f"mod {modulus}")
        if self.kind not in ("word", "%") and not self.has_scale_after(node):
            return node
        unit = ""
        while self.kind not in _ENDS_ITEM or unit.count(_OPENERS.get(self.kind, "\0")) > unit.count(self.kind):
            token = self.take()
            unit += " " * token.spaced + (token.kind if token.kind in ("*", "%") else token.text)
        if unit.strip() in ("deg", "degree", "degrees") and node.op != "degrees":
            return Node("degrees", (node,))
        return Node("unit", (node.args[0],), "°" + unit) if node.op == "degrees" else Node("unit", (node,), unit)

    def set_expression(self) -> Node:
        node = self.ratio()
        depth = self.depth
        while op := _SET_OPERATIONS.get(self.kind):
            self.take()
            if op == node.op == "union":
                node = Node(op, (*node.args, self.ratio()))
            else:
                self.descend()
                node = Node(op, (node, self.ratio()))
        self.depth = depth
        return node

    def ratio(self) -> Node:
        terms = [self.sum()]
        while self.accept(":"):
            terms.append(self.sum())
        return divide(*terms) if len(terms) == 2 else joined("ratio", terms)

    def structure(self, opener: Token) -> Node:
        if opener.kind == "begin":
            return self.environment(opener.text)
        return self.braces(opener.kind) if opener.kind in ("{", "\\{") else self.brackets(opener.kind)

    def brackets(self, opener: str) -> Node:
        outer, self.in_bars = self.in_bars, False
        items = self.items()
        self.in_bars = outer
        pair = opener + self.take().kind
        if pair not in ("()", "[]", "⟨⟩") and not (pair in ("(]", "[)") and len(items) == 2):
            raise ParseError("the brackets do not match")
        if pair == "⟨⟩" and len(items) == 1 and not items[0].number:  # a mean
            return marked(items[0], "bar @")
        if len(items) > 1 and all(map(unknown_of, items)) and self.at + 4 == len(self.tokens) and self.depth == 1:
            return Node("list", tuple(items))
        return joined("brackets", items, pair)

    def braces(self, opener: str) -> Node:
        if opener == "{" and self.kind in _LEAVES and self.ahead(1).kind == "}":
            leaf = self.atom()
            self.take()
            return leaf
        closer = "}" if opener == "{" else "\\}"
        if self.accept(closer):
            return Node("set")
        if opener == "\\{" and self.kind == "begin":
            return self.atom()
        outer, self.in_bars = self.in_bars, True  # a bar after the first item is "such that"
        is_builder = self.kind == "variable" and self.ahead(1).kind in ("|", ":", "∈")
        if is_builder:
            variable = Node("variable", name=self.take().text)
            domain = self.atom() if self.accept("∈") else Node("constant", name="reals")
            if not self.accept("|", ":"):
                raise ParseError("unreadable set")
        self.in_bars = False
        items = self.items()
        self.in_bars = outer
        self.expect(closer)
        if is_builder:
            return Node("builder", (variable, domain, joined("list", items)))
        return items[0] if opener == "{" and len(items) == 1 else Node("set", tuple(items))

    def has_conditions(self) -> bool:
        """Whether the first row of a `cases` has a value and then a condition, and is not an equation of a system."""
        kinds = (token.kind for token in self.tokens[self.at + 1 :])
        first_row = list(takewhile(lambda kind: kind not in ("\\\\", "end", ""), kinds))
        return any(kind == "&" and after not in _RELATIONS for kind, after in pairwise(first_row))

    def pieces(self) -> Node:
        pieces = []
        while not self.accept("end"):
            value = self.sum()
            self.accept(",")
            self.expect("&")
            if self.kind == "word" and self.ahead(0).text in ("if", "for", "when"):
                self.take()
            pieces.append(Node("piece", (value, self.conjunction())))
            self.accept(",")
            if self.kind != "end":
                self.expect("\\\\")
        return Node("cases", tuple(pieces))

    def environment(self, name: str) -> Node:
        is_matrix = name.endswith("matrix") and name != "vmatrix"
        if not is_matrix and name not in ("array", "cases", "aligned", "align", "gathered"):
            raise ParseError(f"unknown environment {name}")
        if name == "cases" and self.has_conditions():
            return self.pieces()
        rows: list[Node] = []
        while not self.accept("end"):
            self.accept("&")
            cells = [self.relation()]
            while self.accept("&"):
                if self.kind in _RELATIONS:
                    sign = self.take().kind
                    cells[-1] = Node("relation", (cells[-1], self.measured()), sign)
                else:
                    cells.append(self.relation())
            rows.append(Node("row", tuple(cells)))
            self.accept(",")
            if self.kind != "end":
                self.expect("\\\\")
        if rows and all(len(row.args) == 1 and row.args[0].op == "relation" for row in rows):
            return joined("list", [row.args[0] for row in rows])
        if len(rows) == 1 == len(rows[0].args):
            return rows[0].args[0]
        if not rows or not (is_matrix or name == "array"):
            raise ParseError("unreadable system")
        return Node("matrix", tuple(rows))
