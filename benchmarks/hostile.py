"""Responses that stall other graders, each with its reference. The speed benchmark and the tests share them."""

HOSTILE: dict[str, tuple[str, str]] = {
    "power tower": (r"\boxed{9^{9^{9^9}}}", "1"),
    "power tower, both sides": (r"\boxed{9^{9^{9^9}}}", "9^{9^{9^8}}"),
    "huge factorial": (r"\boxed{100000!}", "1"),
    "nested factorials": (r"\boxed{((9!)!)!}", "1"),
    "huge power of a sum": (r"\boxed{(x+y+z+1)^{200}}", "(x+y+z)^{200}"),
    "long series": (r"\boxed{\sum_{k=1}^{10^{9}} \frac{1}{k}}", "1"),
    "2,000 nested braces": (r"\boxed{" + "{" * 2000 + "2" + "}" * 2000 + "}", "1"),
    "2,000 nested roots": (r"\boxed{" + r"\sqrt{" * 2000 + "2" + "}" * 2000 + "}", "1"),
    "2,000 unclosed boxes": (r"\boxed{" * 2000, "1"),
    "50,000 digits": (r"\boxed{" + "1234567890" * 5000 + "}", "1"),
    "50,000 decimals": ("The answer is 0." + "3" * 50_000, "1/7"),
    "huge exponent": (r"\boxed{1e9999999}", "1"),
    "long list": (r"\boxed{" + ", ".join(map(str, range(700))) + "}", ", ".join(f"{n}/7" for n in range(300))),
    "loop of sentences": ("Let me check that again: 6 times 7 is 42. " * 2500, "1"),
    "loop of markers": ("The answer is " * 7000, "1"),
    "loop of sums": ("The answer is " + "1 + " * 25_000, "1"),
    "loop of dollars": ("$" * 100_000, "1"),
    "loop of tags": ("<answer>" * 12_000, "1"),
    "loop of tool calls": ("<code><search></search>```python\n" * 3_000, "1"),
    "loop of letters": ("A or B or " * 10_000, "C"),
    "many residues": (r"\boxed{n \equiv " + ",".join(map(str, range(14))) + r" \pmod{41}, n \ne 2^{-k}}", "n is odd"),
    "loop of words": ("the capital of the country is not " * 3000, "Paris"),
}


def long_response(chars: int, ending: str = r"So the answer is \boxed{42}.") -> str:
    """Working that never repeats itself, and then the right answer."""
    steps = (f"Step {n}: we add {n} to $x_{{{n}}}$ and get {2 * n + 1}.\n" for n in range(chars // 30))
    return "".join(steps)[: chars - len(ending) - 2] + ".\n" + ending
