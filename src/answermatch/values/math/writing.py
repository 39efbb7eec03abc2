"""A parsed formula in plain signs, so that a reason can name it."""

from answermatch.values.math.nodes import Node

_FORMS = {
    "sum": (" + ", "{}"),
    "product": ("·", "{}"),
    "power": ("^", "{}"),
    "negate": ("", "-{}"),
    "invert": ("", "1/{}"),
    "degrees": ("", "{}°"),
    "set": (", ", "{{{}}}"),
}
"""What joins an operation's arguments, and what stands around them."""
_BINDING = {"sum": 1, "negate": 2, "product": 3, "invert": 4, "degrees": 5, "power": 5}
_CONSTANTS = {"pi": "π", "inf": "∞", "reals": "ℝ", "integers": "ℤ", "empty": "∅"}
_MAX_CHARS, _MAX_BITS = 40, 130


def written(node: Node) -> str:
    text = _written(node, 0)
    return text if len(text) <= _MAX_CHARS else f"{text[:_MAX_CHARS]}..."


def _written(node: Node, outer: int) -> str:
    if node.number:
        value = node.number.value
        if max(map(int.bit_length, value.as_integer_ratio())) > _MAX_BITS:
            return "..."
        return f"{float(value):.12g}" if node.number.step else f"({value})" if outer and value % 1 else str(value)
    binding = _BINDING.get(node.op, 0)
    args = [_written(arg, binding) for arg in node.args]
    if node.op == "power" and args[1] == "(1/2)":
        return f"√{args[0]}"
    if node.op in _FORMS:
        join, form = _FORMS[node.op]
        text = form.format(join.join(args)).replace("·1/", "/").replace("+ -", "- ")
        return f"({text})" if 0 < binding <= outer else text
    if node.op == "relation":
        return args[0] + "".join(f" {sign} {arg}" for sign, arg in zip(node.name.split(), args[1:], strict=False))
    if node.op == "brackets":
        return ", ".join(args).join(node.name)
    if node.op == "builder":
        return f"{{{args[0]} | {args[-1]}}}"
    if node.op in ("series", "index"):
        word, _, depth = node.name.rpartition(" ")
        return f"{word}(k{depth}, {', '.join(args)})" if args else f"k{depth}"
    if node.op in ("unit", "labelled"):
        return args[0]
    return f"{node.name or node.op}({', '.join(args)})" if args else _CONSTANTS.get(node.name, node.name)
