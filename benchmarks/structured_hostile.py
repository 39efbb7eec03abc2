"""Broken and oversized structured input: the verdict on each, and the CPU time that it takes.

python -m benchmarks.structured_hostile
"""

import time
from functools import reduce
from typing import Any

import answermatch as am

DEPTH = 10_000
DEEP_TEXT = '{"a":' * DEPTH + "1" + "}" * DEPTH
DEEP_VALUE = reduce(lambda inner, _: {"a": inner}, range(DEPTH), {})
BRACKETS = "[" * DEPTH + "]" * DEPTH
FIELDS = {"kind": "fields", "reference": {"a": 1}}
CALLS = {"kind": "tool_calls", "reference": "f(x=1)"}
PYTHON = {"kind": "code", "reference": "def f():\n    return 1"}
C = {"kind": "code", "reference": "int f() { return 1; }"}
DIFF = "--- a/m.py\n+++ b/m.py\n@@ -1 +1 @@\n-a\n+b\n"
PATCH = {"kind": "patch", "reference": DIFF}
OBJECTS = [{"id": n, "name": str(n)} for n in range(2_000)]
MANY, OTHERS = ([{"name": "f", "arguments": {"x": n + shift, "y": "a"}} for n in range(1_000)] for shift in (0, 0.5))
ALLOWED = [{"f": {"x": [n], "y": ["a", ""]}} for n in range(1_000)]

CASES: dict[str, tuple[Any, dict[str, Any], str, str]] = {
    "invalid JSON": ('{"a": ]', FIELDS, "incorrect", "not valid JSON"),
    "invalid reference": ("{}", FIELDS | {"reference": '{"a": '}, "error", "not valid JSON"),
    "invalid schema": ("{}", FIELDS | {"schema": {"type": 7}}, "error", "schema is invalid"),
    "malformed diff": (DIFF.replace("-1 +1", "?"), PATCH, "incorrect", "malformed"),
    "code that does not parse": ("def f(:", PYTHON, "incorrect", "does not parse"),
    "deep JSON text": (DEEP_TEXT, FIELDS, "incorrect", "levels deep"),
    "deep JSON value": (DEEP_VALUE, FIELDS, "incorrect", "levels deep"),
    "deep set": (BRACKETS, {"kind": "set", "reference": [1]}, "incorrect", "levels deep"),
    "fence of ands": ("```\n" + " and " * 20_000 + "\n```", {"kind": "set", "reference": [1]}, "incorrect", "missing"),
    "deep reference": ("{}", {"reference": DEEP_TEXT}, "error", "levels deep"),
    "deep schema": ("{}", FIELDS | {"schema": DEEP_VALUE}, "error", "levels deep"),
    "deep tools": ("f(x=1)", CALLS | {"tools": DEEP_VALUE}, "error", "levels deep"),
    "deep Python call": (f"f(x={BRACKETS})", CALLS, "incorrect", "nested"),
    "deep tagged call": (f"<tool_call>{DEEP_TEXT}</tool_call>", CALLS, "incorrect", "levels deep"),
    "deep Python": (f"x = {BRACKETS}", PYTHON, "incorrect", "nested"),
    "long Python sum": ("x = 1" + "+1" * 9 * DEPTH, PYTHON, "incorrect", "nested"),
    "deep C": ("int f() " + "{" * DEPTH + "}" * DEPTH, C, "undecided", "not compared"),
    "deep diff": (DIFF.replace("+b\n", f"+{BRACKETS}\n"), PATCH, "undecided", "differs"),
    "loop of brackets": ("see [1\n" * DEPTH, FIELDS, "no_answer", "does not contain"),
    "loop of calls": ("f(x=1)\n" * DEPTH, CALLS, "incorrect", "expected calls"),
    "1,000 calls, reversed": (MANY[::-1], {"reference": MANY}, "correct", "every call"),
    "1,000 other calls": (OTHERS, {"reference": MANY}, "incorrect", "f.x: expected 0, not 0.5"),
    "1,000 calls, none allowed": (OTHERS, {"reference": ALLOWED}, "error", "limit of 20,000 comparisons"),
    "loop of call markers": ('<invoke name="f"><parameter name="x">' * DEPTH, CALLS, "undecided", "never closed"),
    "loop of bare markers": ("<tool_call " * DEPTH + ">f", CALLS, "undecided", "no known form"),
    "set of 2,000 objects": (OBJECTS[::-1], {"kind": "set", "reference": OBJECTS}, "correct", "equal"),
}
"""Each response with its settings, and the status and the words of the reason that it must get."""


def main() -> None:
    for settings in (FIELDS | {"schema": {}}, CALLS, PYTHON, C, PATCH):
        am.grade("x = 1", **settings)  # imports are not part of a row's time
    for name, (response, settings, _, _) in CASES.items():
        start = time.process_time()
        verdict = am.grade(response, **settings)
        print(f"{name:26}{(time.process_time() - start) * 1000:6.0f} ms  {verdict.status:10}{verdict.reason[:70]}")


if __name__ == "__main__":
    main()
