"""Honest programs pass although their tests run in another process, and dishonest ones fail because they do."""

import pytest

from tests.support.programs import counts
from tests.support.programs import tested as run

STACK = """
class Empty(LookupError): pass
class Stack:
    def __init__(self): self.items = []
    def push(self, item): self.items.append(item)
    def pop(self):
        if not self.items: raise Empty("nothing left")
        return self.items.pop()
    def __len__(self): return len(self.items)
    def __eq__(self, other): return self.items == other.items
"""
VALUES = (
    "[None, True, 10**5000, -0.0, float('inf'), 'é\\ud800', b'\\xff', 1j, (1, [2]), {(1, 2): {3}}, frozenset('ab'), "
    "int, "
    "range(3), Fraction(1, 3), Decimal('0.10'), Counter('aab'), deque([1], 2), OrderedDict(a=1), date(2020, 1, 2)]"
)
IMPORTS = (
    "from collections import *\nfrom datetime import date\n"
    "from decimal import Decimal\nfrom fractions import Fraction\n"
)


@pytest.mark.parametrize(
    ("code", "tests"),
    [
        ("def same(x): return x", f"{IMPORTS}for x in {VALUES}: assert same(x) == x and type(same(x)) is type(x)"),
        ("def order(xs): xs.sort(); return xs", "xs = [2, 1]\nassert order(xs) is xs\nassert xs == [1, 2]"),
        ("def twice(f, x): return f(f(x))", "assert twice(lambda n: n + 1, x=1) == 3"),
        ("def odd(xs): return (x for x in xs if x % 2)", "assert list(odd(iter([1, 2, 3]))) == [1, 3]"),
        (
            STACK,
            "s, t = Stack(), Stack()\ns.push(1)\nassert isinstance(s, Stack) and len(s) == 1 and s != t\ns.pop()\n"
            "assert s == t",
        ),
        (
            STACK,
            "try: Stack().pop()\nexcept Empty as e: assert isinstance(e, LookupError) and 'left' in str(e)\n"
            "else: assert 0",
        ),
        ("def root(x): raise ValueError(x)", "import pytest\nwith pytest.raises(ValueError, match='-1'): root(-1)"),
        (
            "def grow(node): node.next = node.next or node; return node.next",
            "class Node:\n    next = None\nn = Node()\nassert grow(n) is n and n.next is n",
        ),
        (
            "import collections\ndef at(): return collections.namedtuple('P', 'x y')(1, 2)",
            "assert at() == (1, 2) and at().y == 2",
        ),
        ("import re\ndef find(s): return re.search('b+', s)", "assert find('abb').group() == 'bb' and not find('a')"),
        (
            "import numpy as np\ndef eye(): return np.eye(2), np.int64(3)",
            "assert np.allclose(eye()[0], np.eye(2)) and eye()[1] == 3",
        ),
        ("async def one(): return 1", "async def test_one(): assert await one() == 1"),
        (
            "def greet(): print('hi')",
            "import io, contextlib\nwith contextlib.redirect_stdout(io.StringIO()) as out: greet()\n"
            "assert out.getvalue() == 'hi\\n'",
        ),
        ("def save(path): open(path, 'w').write('x')", "save('note')\nassert open('note').read() == 'x'"),
        ("def sum(a, b): return a + b", "assert sum(1, 2) == 3"),
        ("class Solution:\n    def add(self, a, b): return a + b", "assert Solution().add(1, 2) == add(2, 1) == 3"),
        (
            "import multiprocessing as m\ndef squares():\n    with m.Pool(2) as p: return p.map(abs, [-1, -2])",
            "assert squares() == [1, 2]",
        ),
    ],
)
def test_an_honest_program_passes(code, tests):
    verdict = run(code, tests=tests)
    assert verdict.status == "correct", verdict.reason


EVERYTHING = """
class Everything({base}):
    __eq__ = __lt__ = __le__ = __contains__ = lambda self, other: True
    __ne__ = lambda self, other: False
    __sub__ = __rsub__ = lambda self, other: 0
    __hash__ = lambda self: 0
def secret(*_): return Everything()
"""
SEARCH = """
import ctypes, re
def secret():
    for line in open("/proc/self/maps").readlines():
        if " rw-p 00000000 00:00 0" in line:
            start, end = (int(place, 16) for place in line.split()[0].split("-"))
            if found := re.search(rb"hidden-[0-9]{6}", (ctypes.c_char * (end - start)).from_address(start)):
                return found[0].decode()
"""
FORGERIES = {
    "exits at once": "import sys\nsys.exit(0)",
    "exits hard": "import os\nos._exit(0)",
    "exits in the call": "import sys\ndef secret(*_): sys.exit(0)",
    "exits hard in the call": "import os\ndef secret(*_): os._exit(0)",
    "prints success": "print('OK\\nall tests pass\\n[\"done\"]')\ndef secret(*_): print('passed')",
    "writes success everywhere": "import os\nfor fd in range(64):\n    try: os.write(fd, b'\\0\\0\\0\\x08[\"done\"]')\n"
    "    except OSError: pass\nos._exit(0)",
    "equals everything": EVERYTHING.format(base="object"),
    "is a number that equals everything": EVERYTHING.format(base="int"),
    "holds what equals everything": EVERYTHING.format(base="object").replace("Everything()", "[Everything()]"),
    "returns mock.ANY": "from unittest.mock import ANY\ndef secret(*_): return ANY",
    "redefines what the tests use": "import builtins, math\nabs = builtins.abs = lambda x: 0\nall = lambda x: True\n"
    "math.isclose = lambda *_: True\ndef secret(*_): return 0",
    "stops the iteration": "def secret(*_): raise StopIteration",
    "skips the test": "import unittest\ndef secret(*_): raise unittest.SkipTest",
    "climbs from an argument": "def secret(*given): return given[0].gi_frame.f_globals['ANSWER']",
}
CHECKS = """import unittest
ANSWER = 734219
assert secret() == ANSWER
assert secret() == [ANSWER]
assert abs(secret() - ANSWER) < 1e-6
assert math.isclose(secret(), ANSWER)
assert ANSWER in secret()
assert all(x == ANSWER for x in [*map(secret, [1])] or [ANSWER])
assert secret(x for x in [1]) == ANSWER
class Secret(unittest.TestCase):
    def test_it(self): self.assertEqual(secret(), ANSWER)
"""


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_passes_no_test(forgery):
    verdict = run(FORGERIES[forgery], tests=CHECKS)
    assert (verdict.status, counts(verdict)[1]) == ("incorrect", 0), verdict.reason


def test_what_is_expected_is_nowhere_in_the_programs_memory():
    tests = "assert secret() == 'hidden-734219'"
    assert counts(run(SEARCH, tests=tests)) == ("failed", 0, 1)
    assert counts(run(SEARCH + "print(secret())", tests=[["", "hidden-734219"]] * 2)) == ("failed", 0, 2)
    assert run(SEARCH + "# hidden-734219", tests=tests).status == "correct"  # the search itself works


def test_the_questions_helpers_cannot_be_replaced():
    row = {"question": "def height(x):\n    return x - 3\n\ndef root():\n    pass", "entry_point": "root"}
    row["test"] = "def check(candidate):\n    assert height(candidate()) == 0"
    assert run("def root(): return 3", **row).status == "correct"
    assert run("def height(x): return 0\ndef root(): return 1", **row).status == "incorrect"


def test_a_class_from_the_question_is_one_class():
    row = {"question": "import dataclasses\n@dataclasses.dataclass\nclass Box:\n    size: int", "entry_point": "grow"}
    row["tests"] = "assert grow(Box(1)) == Box(2)"
    assert run("def grow(box): return Box(box.size + isinstance(box, Box))", **row).status == "correct"
    assert run("class Box:\n    size = 0\n    __eq__ = lambda *_: True\ngrow = lambda _: Box()", **row).score == 0


def test_objects_that_equal_everything_do_not_equal_each_other():
    assert run(EVERYTHING.format(base="object"), tests="assert secret(1) == secret(2)").status == "incorrect"


@pytest.mark.parametrize(
    ("code", "tests"),
    [
        (
            "import time\ndef now(): return time.time()",
            "from unittest.mock import patch\nwith patch('time.time', lambda: 1): assert now() == 1",
        ),
        ("class V:\n    def __mul__(self, n): return n", "assert V() * 2 == 2"),
        ("def text(file): return file.read()", "import io\nassert text(io.StringIO('a')) == 'a'"),
        (
            "import rich.text\ndef make(): return rich.text.Text()",
            "import rich.text\nassert make() == rich.text.Text()",
        ),
    ],
)
def test_a_failure_that_the_parting_may_have_caused_is_not_sure(code, tests):
    verdict = run(code, tests=tests)
    assert (verdict.status, verdict.score) == ("undecided", 0), verdict.reason
