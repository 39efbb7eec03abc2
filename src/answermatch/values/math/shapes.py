"""What a parsed answer says: its name, its members, and the readings of ±."""

from itertools import product

from answermatch.values.limits import LimitError
from answermatch.values.math.nodes import SCALAR_OPS, Node, negate, number_node, variables, walk

_MAX_SIGNS = 4
_ARRAYS = ("matrix", "brackets")
_SPLITS_AT = ("list", "set")
_UNIT_VECTORS = (Node("constant", name="i"), Node("variable", name="j"), Node("variable", name="k"))


def expand_signs(node: Node) -> Node:
    """Write out each ± as its two cases, in the nearest list or set."""
    if node.op in _SPLITS_AT:
        return Node(node.op, tuple(case for item in node.args for case in _cases(item)))
    if node.op in ("relation", "difference", "union") and any(arg.op == "set" for arg in node.args):
        return Node(node.op, tuple(map(expand_signs, node.args)), node.name)
    cases = _cases(node)
    return cases[0] if len(cases) == 1 else Node("list", tuple(cases))


def _cases(node: Node) -> list[Node]:
    signs = [part.name for part in walk(node) if part.op == "plus_minus"]
    if not signs:
        return [node]
    if len(signs) > _MAX_SIGNS:
        raise LimitError(f"a formula may have at most {_MAX_SIGNS} ± signs")
    # A ∓ ties the signs together; otherwise each is free.
    choices = [(s,) * len(signs) for s in (True, False)] if "∓" in signs else product((True, False), repeat=len(signs))
    return [_choose(node, list(choice)) for choice in choices]


def _choose(node: Node, choice: list[bool]) -> Node:
    if node.op == "plus_minus":
        positive = choice.pop() == (node.name == "±")
        inner = _choose(node.args[0], choice)
        return inner if positive else negate(inner)
    return Node(node.op, tuple(_choose(arg, choice) for arg in node.args), node.name) if node.args else node


def name_of(node: Node) -> str | None:
    """The name that a left-hand side gives: "x" for x, "f" for f(x), "x,y" for (x, y). None for a formula."""
    match node.op:
        case "variable" | "words":
            return node.name
        case "constant" if node.name in ("e", "i"):
            return node.name
        case "unknown" if all(arg.op == "variable" for arg in node.args):
            return node.name
        case "unknown" if all(arg.number for arg in node.args):
            return f"{node.name}({','.join(str(arg.number.value) for arg in node.args if arg.number)})"
        case "product" if all(arg.op == "variable" and arg.name.isupper() for arg in node.args):
            return "".join(arg.name for arg in node.args)
        case "function" if node.name == "abs" and (inner := name_of(node.args[0])) and inner.isupper():
            return inner
        case "product" if derivative := _derivative(node):
            return derivative
        case "product" if len(node.args) == 2 and node.args[0].op == "variable":
            head, argument = node.args
            if head.name == "Delta" and argument.op == "variable":
                return f"Δ{argument.name}"
            is_call = argument.op == "variable" and (head.name.isupper() or head.name == "h" or argument.name == "t")
            return head.name if is_call else None
        case "brackets":
            names = [name_of(arg) for arg in node.args]
            return ",".join(filter(None, names)) if all(names) else None
    return None


def unknown_of(item: Node) -> str:
    """The x of "x = 1"."""
    return item.args[0].name if item.name == "=" and item.args[0].op == "variable" else ""


def _derivative(node: Node) -> str | None:
    """The name y' for dy/dx, and f_x for ∂f/∂x."""
    match node.args:
        case (Node(op="product", args=(d, top)), Node(op="invert", args=(Node(op="product", args=(other, by)),))):
            return {"dd": f"{top.name}'", "∂∂": f"{top.name}_{by.name}"}.get(d.name + other.name)
    return None


def parameters(node: Node) -> list[str]:
    """The x of a definition "f(x) = ..."."""
    if node.op != "relation" or node.name != "=" or name_of(head := node.args[0]) is None:
        return []
    return [arg.name for arg in head.args if arg.op == "variable"] if head.op == "unknown" else []


def value_of(node: Node) -> Node:
    """Without its name, and in its last form."""
    return named[1][-1] if (named := split_name(node)) else node


def split_name(node: Node) -> tuple[str, list[Node]] | None:
    """A value's name and its forms: ("x", [1/2, 0.5]) for "x = 1/2 = 0.5". None if it is a true equation."""
    if node.op == "labelled":
        inner = split_name(node.args[0])
        return (inner[0] or node.name, inner[1]) if inner else (node.name, [node.args[0]])
    if node.op != "relation":
        return "", [node]
    if not set(node.name.split()) <= {"=", "≈"}:
        return None
    operands = list(node.args)
    if len(operands) == 2 and operands[1].op == "variable" and not variables(operands[0]) and not name_of(operands[0]):
        operands.reverse()
    name = name_of(operands[0])
    if name is not None:
        operands.pop(0)
        while len(operands) > 1 and name_of(operands[0]):
            operands.pop(0)
        defines_itself = node.args[0].op == "variable" and name in variables(operands[-1])
        return None if defines_itself else (name, operands)
    if len(operands) > 2 and variables(operands[0]) and not variables(operands[1]):
        return "", operands[1:]
    if all(operand.op in SCALAR_OPS and not variables(operand) for operand in operands):
        return "", operands
    return None


def committed_form(node: Node, forms: list[Node]) -> Node:
    """Of a chain of equal forms, the last before any ≈."""
    while node.op == "labelled":
        node = node.args[0]
    signs = node.name.split() if node.op == "relation" else []
    first = len(signs) + 1 - len(forms)
    return forms[max(0, signs.index("≈") - first)] if "≈" in signs else forms[-1]


def on_the_same_subject(listed: Node, equation: Node) -> Node | None:
    """Of "σ = πb²V, V = 2T", the only one that gives what the equation does. The others may define its symbols."""
    if listed.op != "list" or equation.name != "=" or any(item.op != "relation" for item in listed.args):
        return None
    own = [item for item in listed.args if item.args[0] == equation.args[0]]
    return own[0] if len(own) == 1 and variables(equation.args[1]) else None


def items_of(node: Node) -> tuple[Node, ...]:
    """Of a list or a set. Anything else is its own only item."""
    return node.args if node.op in _SPLITS_AT else (node,)


def entries(node: Node) -> tuple[Node, ...] | None:
    """The entries of a tuple, or of a matrix with one row or one column."""
    if node.op == "brackets":
        return node.args
    if node.op != "matrix":
        return None
    if len(node.args) == 1:
        return node.args[0].args
    return tuple(row.args[0] for row in node.args) if all(len(row.args) == 1 for row in node.args) else None


def along_axes(vector: tuple[Node, ...]) -> Node:
    """The vector (2, 3, 4) as 2i + 3j + 4k."""
    return Node("sum", tuple(Node("product", pair) for pair in zip(vector, _UNIT_VECTORS, strict=False)))


def distribute(node: Node) -> Node:
    """Multiply a factor into a matrix or a vector, and read [[1, 2], [3, 4]] as one."""
    if node.op == "brackets" and all(row.op == "brackets" and row.name == "[]" for row in node.args):
        return Node("matrix", tuple(Node("row", row.args) for row in node.args))
    if node.op == "negate" and (inner := distribute(node.args[0])).op in _ARRAYS:
        return _scaled(inner, (number_node(-1),))
    arrays = [arg for arg in node.args if arg.op in _ARRAYS] if node.op == "product" else []
    # A letter before brackets names a point or a function.
    if len(arrays) == 1 and (arrays[0].op == "matrix" or node.args[0].op != "variable"):
        return _scaled(arrays[0], tuple(arg for arg in node.args if arg is not arrays[0]))
    return node


def _scaled(node: Node, factors: tuple[Node, ...]) -> Node:
    if node.op in (*_ARRAYS, "row"):
        return Node(node.op, tuple(_scaled(arg, factors) for arg in node.args), node.name)
    return Node("product", (*factors, node))
