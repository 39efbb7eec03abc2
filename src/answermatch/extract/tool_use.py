"""Programs, calls to tools and what those return. They are working, and mark no answer."""

import re

_BLOCK = r"<(?P<{0}>{1})>(?:[^<]++|<(?!/?(?P={0})>))*+</(?P={0})>"
_CALL = _BLOCK.format("call", "tool_call|search|query|code|python")
_RETURNS = "tool_response|tool_result|information|observation|interpreter|(?(call)(?:result|output)|(?!))"
"""The last two may hold the answer itself, where no call stands before them."""
_RESULT = _BLOCK.format("result", _RETURNS)
_PROGRAM = r"```(?:python3?|py)\n"
_TURN = re.compile(
    rf"(?:{_CALL}\s*+(?:user\s++|tool\s++)?)?{_RESULT}(?=\s*+\S)|{_PROGRAM}(?:[^`]++|`(?!``))*+```(?=\s*+```output)"
)
_OPENS_A_PROGRAM = re.compile(_PROGRAM)
_LAST_LINE = re.compile(r"[^\n]*+\s*+(?:```|\Z)")
_LONGEST_PROGRAM = 10_000


def without_tool_turns(body: str) -> str:
    """A call that is not answered stays, since it may hand the answer in. So does a result at the very end."""
    return _TURN.sub(lambda turn: "\n" * len(turn[0]), body) if "</" in body or "```output" in body else body


def is_in_a_program(body: str, at: int) -> bool:
    """A block's last line may be an answer that is only set as code, unless it is a call."""
    fence = body.rfind("```", max(0, at - _LONGEST_PROGRAM), at)
    if fence < 0 or not _OPENS_A_PROGRAM.match(body, fence):
        return False
    return "(" in body[body.rfind("\n", 0, at) : at] or not _LAST_LINE.match(body, at)
