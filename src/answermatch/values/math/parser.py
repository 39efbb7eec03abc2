"""A precedence-climbing parser from tokens to a syntax tree."""

from fractions import Fraction

from answermatch.values import units
from answermatch.values.limits import MAX_DEPTH, LimitError
from answermatch.values.math.nodes import Node, ParseError, divide, negate
from answermatch.values.math.tokens import Token, tokenize
from answermatch.values.numbers import Quantity, decimal

_END = Token("")
_RELATIONS = frozenset("=≈<>≤≥≠∈∉")
_SET_OPERATIONS = {"∪": "union", "∩": "intersection", "∖": "difference"}
_STARTS_FACTOR = frozenset(
    {"number", "variable", "constant", "function", "(", "[", "{", "frac", "binom", "√", "∛", "⌊", "⌈", "bar", "begin"}
)
_ENDS_ITEM = frozenset({"", ",", "and", "or", ")", "]", "}", "\\}", "⟩", "&", "\\\\", "end"}) | _RELATIONS
_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan", "cot": "acot", "sinh": "asinh", "cosh": "acosh"}
_LINKS = frozenset({"is", "are", "was", "equals", "be"})
_MINUS_ONE = Node("negate", (Node("number", number=Quantity(Fraction(1))),))


def parse(text: str, *, group_digits: bool = True) -> Node:
    """Raises ParseError, or LimitError for a formula that is too long or too deep."""
    parser = _Parser(tokenize(text, group_digits=group_digits))
    node = parser.listing()
    parser.expect("")
    return node


def number_node(value: int | Fraction) -> Node:
    return Node("number", number=Quantity(Fraction(value)))


def _literal(text: str) -> Node:
    head, repeats, cycle = text.partition("\\")
    if repeats:
        cycle = "".join(filter(str.isdigit, cycle))
        places = len(head.partition(".")[2])
        return number_node(Fraction(f"0{head}0") + Fraction(int(cycle), (10 ** len(cycle) - 1) * 10**places))
    digits, scientific, exponent = text.lower().partition("e")
    return Node("number", number=decimal(digits, int(exponent) if scientific else None))


def _whole(node: Node) -> int | None:
    number = node.number
    return int(number.value) if number and number.step is None and number.value.denominator == 1 else None


def _joined(op: str, items: list[Node], name: str = "") -> Node:
    return items[0] if len(items) == 1 else Node(op, tuple(items), name)


class _Parser:
    """One method per level of precedence, loosest first."""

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

    def listing(self) -> Node:
        return _joined("list", self.items())

    def items(self) -> list[Node]:
        items = [self.conjunction()]
        while self.accept(",", "or"):
            self.accept("and", "or")
            items.append(self.conjunction())
        return [part for item in items for part in (item.args if item.op == "list" else (item,))]

    def conjunction(self) -> Node:
        items = [self.labelled()]
        while self.accept("and"):
            items.append(self.labelled())
        # "x > 1 and x < 3" is one condition; "1 and 3" and "x = 1 and y = 3" are lists.
        bounds = all(item.op == "relation" and "=" not in item.name for item in items)
        return _joined("and" if bounds else "list", items)

    def labelled(self) -> Node:
        """Words before a value name it, as in "minimum: 3" or "the area is 4"."""
        words = []
        while self.kind == "word" or (self.kind == "function" and self.ahead(1).kind in (":", "=", "word")):
            words.append(self.take().text.lower())
        if not words:
            return self.relation()
        if not self.accept(":", "=") and self.kind in _ENDS_ITEM:
            return Node("words", name=" ".join(words))
        if any(word in units.QUALIFIERS and word not in _LINKS for word in words):
            raise ParseError("the words change the value")
        label = " ".join(word for word in words if word not in _LINKS and word != "the")
        return Node("labelled", (self.relation(),), label)

    def relation(self) -> Node:
        self.accept("=", "≈")
        operands, signs = [self.measured()], []
        while self.kind in _RELATIONS:
            signs.append(self.take().kind)
            operands.append(self.measured())
        return _joined("relation", operands, " ".join(signs))

    def measured(self) -> Node:
        node = self.set_expression()
        if self.kind == "pmod" or (self.kind == "(" and self.ahead(1).kind == "mod"):
            bracketed = self.take().kind == "(" and self.accept("mod")
            modulus = _whole(self.atom())
            if modulus is None or (bracketed and not self.accept(")")):
                raise ParseError("unreadable modulus")
            return Node("unit", (node,), f"mod {modulus}")
        if self.kind not in ("word", "%") and not (node.op == "degrees" and self.kind == "variable"):
            return node
        unit = ""
        while self.kind not in _ENDS_ITEM or (self.kind == "}" and unit.count("{") > unit.count("}")):
            token = self.take()
            unit += " " * token.spaced + (token.kind if token.kind in ("*", "%") else token.text)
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
        return divide(*terms) if len(terms) == 2 else _joined("ratio", terms)

    def sum(self) -> Node:
        terms = [self.product()]
        while self.kind in ("+", "-", "±", "∓"):
            if self.kind == "-" and self.ahead(1).kind == "\\{":
                self.take()
                return Node("difference", (_joined("sum", terms), self.atom()))
            terms.append(self.product())
        node = _joined("sum", terms)
        if self.kind not in ("mod", "choose", "over"):
            return node
        op = self.take().kind
        self.descend()
        other = self.sum()
        self.depth -= 1
        if op == "over":
            return divide(node, other)
        return Node("function", (node, other), "mod" if op == "mod" else "binomial")

    def product(self) -> Node:
        if self.kind in ("+", "-", "±", "∓"):
            return self.signed(self.take().kind, whole_product=True)
        factors = [self.power()]
        while True:
            if self.kind in ("*", "/"):
                inverted = self.take().kind == "/"
                factor = self.factor()
                factors.append(Node("invert", (factor,)) if inverted else factor)
            elif self.starts_factor() and not (factors[-1].op == "degrees" and self.kind == "variable"):
                factors.append(self.power())
            else:
                return _joined("product", factors)

    def signed(self, sign: str, *, whole_product: bool) -> Node:
        self.descend()
        node = self.product() if whole_product else self.factor()
        self.depth -= 1
        if sign in ("±", "∓"):
            return Node("plus_minus", (node,), sign)
        return negate(node) if sign == "-" else node

    def factor(self) -> Node:
        if self.kind in ("+", "-", "±", "∓"):
            return self.signed(self.take().kind, whole_product=False)
        return self.power()

    def starts_factor(self) -> bool:
        if self.kind == "number":
            # "2 3" is two numbers and "x2" is a name.
            return self.tokens[self.at - 1].kind not in ("number", "variable")
        if self.kind == "(":
            return self.ahead(1).kind not in ("mod", "word")
        return self.kind in _STARTS_FACTOR or (self.kind == "|" and not self.in_bars)

    def power(self) -> Node:
        depth = self.depth
        node = self.atom()
        while self.kind in ("^", "!", "°"):
            self.descend()
            op = self.take().kind
            if op == "°":
                node = Node("degrees", (node,))
            elif op == "!":
                node = Node("function", (node,), "double_factorial" if self.accept("!") else "factorial")
            else:
                node = self.raised(node)
        self.depth = depth
        return node

    def raised(self, base: Node) -> Node:
        exponent = self.exponent()
        if exponent.op == "words" and exponent.name in ("st", "nd", "rd", "th"):
            return base
        if (
            exponent.name in ("T", "t")
            and base.op in ("brackets", "matrix")
            and all(len(r.args) < 2 for r in base.args)
        ):
            return base
        return Node("power", (base, exponent))

    def exponent(self) -> Node:
        if self.kind in ("+", "-"):
            return self.factor()
        node = self.number() if self.kind == "number" else self.atom()
        if self.kind != "^" or self.ahead(1).kind == "":
            return node
        self.take()
        self.descend()
        return Node("power", (node, self.exponent()))

    def number(self) -> Node:
        return _literal(self.take().text)

    def atom(self) -> Node:
        if self.kind == "number":
            return self.mixed_number()
        token = self.take()
        if token.kind == "constant" and self.kind != "_":
            return Node("constant", name=token.text)
        self.descend()
        node = self.compound(token)
        self.depth -= 1
        return node

    def mixed_number(self) -> Node:
        after_division = self.at > 0 and self.tokens[self.at - 1].kind == "/"
        node = self.number()
        whole = _whole(node)
        following = [token.kind for token in self.tokens[self.at : self.at + 7]]
        if following == ["frac", "{", "number", "}", "{", "number", "}"]:
            top, bottom, length = self.ahead(2).text, self.ahead(5).text, 7
        elif following[:3] == ["number", "/", "number"]:
            top, bottom, length = self.ahead(0).text, self.ahead(2).text, 3
        else:
            return node
        if whole is None or after_division or not (top + bottom).isdigit() or int(top) >= int(bottom):
            return node
        for _ in range(length):
            self.take()
        return number_node(whole + Fraction(int(top), int(bottom)))

    def compound(self, token: Token) -> Node:
        match token.kind:
            case "variable" | "constant":
                return self.variable(token.text)
            case "function":
                return self.function(token.text)
            case "frac":
                return divide(self.atom() if self.kind != "number" else self.number(), self.atom())
            case "binom":
                return Node("function", (self.atom(), self.atom()), "binomial")
            case "√" | "∛":
                return self.root(3 if token.kind == "∛" else 2)
            case "⌊" | "⌈":
                inner = self.enclosed("⌋" if token.kind == "⌊" else "⌉")
                return Node("function", (inner,), "floor" if token.kind == "⌊" else "ceil")
            case "|":
                return Node("function", (self.enclosed("|"),), "abs")
            case "bar":
                return Node("unknown", (self.atom(),), "bar")
            case "(" | "[" | "⟨":
                return self.brackets(token.kind)
            case "{" | "\\{":
                return self.braces(token.kind)
            case "begin":
                return self.environment(token.text)
        raise ParseError(f"unexpected {token.text or token.kind}")

    def enclosed(self, closer: str) -> Node:
        outer, self.in_bars = self.in_bars, closer == "|"
        node = self.sum()
        self.in_bars = outer
        self.expect(closer)
        return node

    def root(self, degree: int) -> Node:
        index = self.enclosed("]") if self.accept("[") else number_node(degree)
        radicand = self.number() if self.kind == "number" else self.factor() if self.kind == "-" else self.atom()
        return Node("power", (radicand, Node("invert", (index,))))

    def variable(self, name: str) -> Node:
        if self.accept("_"):
            name += "_" + self.subscript()
        while self.accept("'"):
            name += "'"
        if self.kind == "(" and (name[0] in "fg" or self.holds_comma()) and name.isascii() and name != "gamma":
            self.take()
            inside = self.brackets("(")
            return Node("unknown", inside.args if inside.op == "brackets" else (inside,), name)
        return Node("variable", name=name)

    def holds_comma(self) -> bool:
        return self.ahead(2).kind == "," and self.ahead(1).kind in ("variable", "number")

    def subscript(self) -> str:
        if not self.accept("{"):
            return self.take().text
        text, depth = "", 1
        while True:
            token = self.take()
            depth += (token.kind == "{") - (token.kind == "}")
            if depth == 0:
                return text
            text += token.text

    def function(self, name: str) -> Node:
        base = exponent = None
        if name == "log" and self.accept("_"):
            base = self.log_base()
        elif (
            name == "log"
            and self.ahead(0).text in ("2", "10")
            and self.ahead(1).kind == "("
            and not self.ahead(0).spaced
        ):
            base = self.number()
        if self.accept("^"):
            exponent = self.atom() if self.kind != "-" else negate(self.take() and self.number())
            if exponent == _MINUS_ONE and name in _INVERSES:
                name, exponent = _INVERSES[name], None
        arguments = self.arguments()
        if name in ("sqrt", "cbrt"):
            node = Node("power", (arguments[0], Node("invert", (number_node(2 if name == "sqrt" else 3),))))
        else:
            node = Node("function", (*arguments, base) if base else arguments, name)
        return Node("power", (node, exponent)) if exponent else node

    def log_base(self) -> Node:
        token = self.ahead(0)
        if token.kind != "number":
            return self.atom()
        if len(token.text) > 1 and token.text.isdigit() and self.ahead(1).kind not in _STARTS_FACTOR:
            self.tokens[self.at] = Token("number", token.text[1:])  # \log_23 is the logarithm of 3
            return number_node(int(token.text[0]))
        return self.number()

    def arguments(self) -> tuple[Node, ...]:
        if self.kind in ("(", "\\{", "{"):
            inside = self.atom()
            return inside.args if inside.op in ("brackets", "set") and inside.args else (inside,)
        factors = [self.factor()]
        while self.starts_factor() and self.kind not in ("function", "(", "|"):
            factors.append(self.power())
        return (_joined("product", factors),)

    def brackets(self, opener: str) -> Node:
        outer, self.in_bars = self.in_bars, False
        items = self.items()
        self.in_bars = outer
        pair = opener + self.take().kind
        if pair not in ("()", "[]", "⟨⟩") and not (pair in ("(]", "[)") and len(items) == 2):
            raise ParseError("the brackets do not match")
        return _joined("brackets", items, pair)

    def braces(self, opener: str) -> Node:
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
            return Node("builder", (variable, domain, _joined("list", items)))
        return items[0] if opener == "{" and len(items) == 1 else Node("set", tuple(items))

    def environment(self, name: str) -> Node:
        is_matrix = name.endswith("matrix") and name != "vmatrix"
        if not is_matrix and name not in ("array", "cases", "aligned", "align", "gathered"):
            raise ParseError(f"unknown environment {name}")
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
            return _joined("list", [row.args[0] for row in rows])
        if not rows or not (is_matrix or name == "array"):
            raise ParseError("unreadable system")
        return Node("matrix", tuple(rows))
