"""Parsing scalar formulas: sums, products, powers and functions."""

from abc import ABC, abstractmethod
from fractions import Fraction

from answermatch.values.math.cursor import Cursor
from answermatch.values.math.nodes import (
    Node,
    ParseError,
    divide,
    joined,
    negate,
    number_node,
    replaced,
    walk,
    whole_number,
)
from answermatch.values.math.tokens import Token
from answermatch.values.numbers import decimal

_ACCENTS = frozenset({"bar", "dot", "ddot", "tilde"})
_STARTS_FACTOR = _ACCENTS.union(
    {"number", "variable", "constant", "function", "(", "[", "{", "⟨", "frac", "binom", "√", "∛", "⌊", "⌈", "begin"},
    {"sum", "product", "unknown"},
)
_LABELS = frozenset({"*", "+", "-", "mark", "word", "function"})
"""Alone in a superscript, these are part of a name."""
_INVERSES = {"sin": "asin", "cos": "acos", "tan": "atan", "cot": "acot", "sinh": "asinh", "cosh": "acosh"}
_SMALL_NUMBERS = {str(value): number_node(value) for value in range(101)}
_MAX_STATE_TOKENS = 40
_MINUS_ONE = negate(number_node(1))


def _literal(text: str) -> Node:
    if text in _SMALL_NUMBERS:
        return _SMALL_NUMBERS[text]
    head, repeats, cycle = text.partition("\\")
    if repeats:
        cycle = "".join(filter(str.isdigit, cycle))
        places = len(head.partition(".")[2])
        return number_node(Fraction(f"0{head}0") + Fraction(int(cycle), (10 ** len(cycle) - 1) * 10**places))
    digits, scientific, exponent = text.lower().partition("e")
    return Node("number", number=decimal(digits, int(exponent) if scientific else None))


def marked(node: Node, form: str) -> Node:
    """An accent or a script makes another name of a name, and an undefined function of anything else."""
    if node.op == "variable" or (node.op == "constant" and node.name in ("e", "i", "pi")):
        return Node("variable", name=form.replace("@", node.name))
    if node.op == "power" and form.startswith("@_") and node.args[0].op == "variable":
        return Node("power", (marked(node.args[0], form), node.args[1]))
    if form[0] == "@" and (node.number or form[2:].isdigit()):
        raise ParseError("a script that gives a base, a count of atoms or a unit")
    return Node("unknown", (node,), form)


class ArithmeticParser(Cursor, ABC):
    """One method per level of precedence, loosest first."""

    @abstractmethod
    def structure(self, opener: Token) -> Node:
        """What stands in brackets, braces or an environment, which may be more than a scalar."""

    def sum(self) -> Node:
        terms = [self.product()]
        while self.kind in ("+", "-", "±", "∓"):
            if self.kind == "-" and self.ahead(1).kind == "\\{":
                self.take()
                return Node("difference", (joined("sum", terms), self.atom()))
            terms.append(self.product())
        node = joined("sum", terms)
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
            elif self.starts_factor() and not self.has_scale_after(factors[-1]):
                factors.append(self.power())
            else:
                return joined("product", factors)

    def has_scale_after(self, node: Node) -> bool:
        """As 20°C has. The k of 90°k is a factor."""
        return node.op == "degrees" and self.kind == "variable" and self.ahead(0).text not in ("k", "m", "n")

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
            # "2 3" is two numbers and "x2" is a name, but "n2^n" is a product.
            before = self.ahead(-1)
            is_power = before.text in ("k", "n") and self.ahead(1).kind == "^"
            return is_power or before.kind not in ("number", "variable")
        if self.kind == "(":
            return self.ahead(1).kind not in ("mod", "word")
        return self.kind in _STARTS_FACTOR or (self.kind == "|" and not self.in_bars)

    def power(self) -> Node:
        depth = self.depth
        node = self.atom()
        while self.kind in ("^", "!", "°", "_", "'"):
            self.descend()
            op = self.take().kind
            if op == "_" or (op == "^" and not node.number and self.has_label()):
                node = marked(node, f"@{op}{self.subscript()}")
            elif op == "'":
                node = marked(node, "@'")
            elif op == "°":
                node = Node("degrees", (node,))
            elif op == "!":
                node = Node("function", (node,), "double_factorial" if self.accept("!") else "factorial")
            else:
                node = self.raised(node)
        self.depth = depth
        return node

    def has_label(self) -> bool:
        if self.kind == "{":
            return self.ahead(1).kind in _LABELS and self.ahead(2).kind == "}" and self.ahead(1).text != "th"
        return self.kind in ("*", "mark")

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
        if self.kind != "frac" and self.kind != "number":
            return node
        whole = whole_number(node)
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
            case "|" | "⟨" if self.opens_a_state(token.kind):
                return Node("variable", name=token.kind + self.written_up_to("⟩"))
            case "|":
                return Node("function", (self.enclosed("|"),), "abs")
            case accent if accent in _ACCENTS:
                return marked(self.atom(), f"{accent} @")
            case "unknown":
                return Node("unknown", self.arguments(), token.text)
            case "sum" | "product":
                return self.series(token.kind)
            case "(" | "[" | "⟨" | "{" | "\\{" | "begin":
                return self.structure(token)
        raise ParseError(f"unexpected {token.text or token.kind}")

    def opens_a_state(self, opener: str) -> bool:
        """A ket, or a bra with its ket."""
        following = (token.kind for token in self.tokens[self.at : self.at + _MAX_STATE_TOKENS])
        return opener + next((kind for kind in following if kind in ("|", "⟨", "⟩")), "") in ("|⟩", "⟨|")

    def written_up_to(self, closer: str) -> str:
        text, depth = "", 0
        while (token := self.take()).kind != closer or depth:
            depth += (token.kind == "{") - (token.kind == "}")
            text += "" if token.kind in ("{", "}") else token.text
        return text

    def enclosed(self, closer: str) -> Node:
        outer, self.in_bars = self.in_bars, closer == "|"
        node = self.sum()
        self.in_bars = outer
        self.expect(closer)
        return node

    def series(self, op: str) -> Node:
        self.expect("_")
        self.expect("{")
        index = self.atom()
        if index.op not in ("variable", "constant"):
            raise ParseError("unreadable index")
        self.expect("=")
        first = self.enclosed("}")
        self.expect("^")
        last = self.number() if self.kind == "number" else self.atom()
        term = self.product()
        name = str(sum(part.op == "series" for part in walk(term)))  # any letter would do as well
        return Node("series", (first, last, replaced(term, index, Node("index", name=name))), f"{op} {name}")

    def root(self, degree: int) -> Node:
        index = self.enclosed("]") if self.accept("[") else number_node(degree)
        radicand = self.number() if self.kind == "number" else self.factor() if self.kind == "-" else self.atom()
        return Node("power", (radicand, Node("invert", (index,))))

    def variable(self, name: str) -> Node:
        if self.accept("_"):
            name += "_" + self.subscript()
        while self.accept("'"):
            name += "'"
        if self.kind == "(" and (name[0] in "fg" or self.holds_arguments()) and name.isascii() and name != "gamma":
            inside = self.structure(self.take())
            return Node("unknown", inside.args if inside.op == "brackets" else (inside,), name)
        return Node("variable", name=name)

    def holds_arguments(self) -> bool:
        """Whether the brackets ahead cannot be a factor, as in P(x, y) and p(0)."""
        return (self.ahead(1).kind, self.ahead(2).kind) in (("variable", ","), ("number", ","), ("number", ")"))

    def subscript(self) -> str:
        return self.written_up_to("}") if self.accept("{") else self.take().text

    def function(self, name: str) -> Node:
        base = exponent = None
        if name == "log" and self.accept("_"):
            base = self.script()
        elif (
            name == "log"
            and self.ahead(0).text in ("2", "10")
            and self.ahead(1).kind == "("
            and not self.ahead(0).spaced
        ):
            base = self.number()
        if self.accept("^"):
            exponent = negate(self.number()) if self.accept("-") else self.script()
            if exponent == _MINUS_ONE and name in _INVERSES:
                name, exponent = _INVERSES[name], None
        arguments = self.arguments()
        if name in ("ln", "log") and self.accept("!"):  # as in ln (N - n)!
            arguments = (Node("function", arguments, "factorial"),)
        if name in ("sqrt", "cbrt"):
            node = Node("power", (arguments[0], Node("invert", (number_node(2 if name == "sqrt" else 3),))))
        elif name == "pow" and len(arguments) == 2:
            node = Node("power", arguments)
        else:
            node = Node("function", (*arguments, base) if base else arguments, name)
        return Node("power", (node, exponent)) if exponent else node

    def script(self) -> Node:
        """A function's base or power: \\log_23 is the logarithm of 3, and \\sin^22x the square of sin 2x."""
        token, is_power = self.ahead(0), self.ahead(-1).kind == "^"
        if token.kind != "number":
            return self.atom()
        if len(token.text) > 1 and token.text.isdigit() and (is_power or self.ahead(1).kind not in _STARTS_FACTOR):
            self.tokens[self.at] = Token("number", token.text[1:])
            return number_node(int(token.text[0]))
        return self.number()

    def arguments(self) -> tuple[Node, ...]:
        if self.kind in ("(", "[", "\\{", "{"):
            inside = self.atom()
            return inside.args if inside.op in ("brackets", "set") and inside.args else (inside,)
        factors = [self.factor()]
        while self.starts_factor() and self.kind not in ("function", "(", "|"):
            factors.append(self.power())
        return (joined("product", factors),)
