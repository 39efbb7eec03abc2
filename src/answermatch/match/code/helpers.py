"""The existing functions that a patch starts to call, and those that it writes itself."""

import keyword
import re
from collections import Counter

from answermatch.match.code import tokens
from answermatch.match.code.diff import Patch
from answermatch.match.code.python_code import BUILT_IN_CALLS

_NOT_CODE = re.compile(
    r"""\"\"\".*?\"\"\"|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|(?<!\S)(?:\#|//|>>>)[^\n]*+|/\*.{0,2000}?\*/""",
    re.DOTALL,
)
_CALL = re.compile(r"(?:\b(def|class|function|fn|func)\s+)?\b([^\W\d]\w*+)\s?\((?:(?=[^()]{0,200}\)\s*(\{)))?")
_KEYWORDS = frozenset(
    [*keyword.kwlist, "switch", "catch", "sizeof", "function", "func", "match", "typeof", "synchronized"]
)
_PROSE = (tokens.UNKNOWN, "markdown", "restructuredtext")


def helpers(patch: Patch) -> tuple[set[str], set[str]]:
    """A call that was only moved or rewritten is not new, and Python's built-in functions are not helpers."""
    (calls, defined), (old_calls, old_defined) = _names(patch, "+"), _names(patch, "-")
    own = defined - old_defined
    used = {name for name in calls - old_calls if name not in own and name not in BUILT_IN_CALLS}
    return used, {name for name in own if name in calls and not name.startswith(("__", "test"))}


def _names(patch: Patch, sign: str) -> tuple[Counter[str], set[str]]:
    calls: Counter[str] = Counter()
    defined: set[str] = set()
    for path, file in patch.items():
        language = tokens.of_file(path.rpartition("/")[2])
        for hunk in () if language in _PROSE else file.hunks:
            for definer, name, brace in _CALL.findall(_NOT_CODE.sub(" ", "\n".join(hunk.changed(sign)))):
                if name in _KEYWORDS:
                    continue
                if definer or (brace and language in ("c", "cpp", "java", "csharp", "javascript", "typescript")):
                    defined.add(name)
                else:
                    calls[name] += 1
    return calls, defined
