"""The part of a response that counts: no reasoning blocks, template residue or run-on invented questions.

What does not count is blanked or cut from the end, so that positions still index the response.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

DEFAULT_REASONING_TAGS = ("think", "thinking", "thought", "reasoning", "reflection", "scratchpad", "seed:think")

_OPENS = r"\|begin_of_thought\|>|\|channel\|>(?:analysis|commentary)(?:<\|message\|>)?"
_CLOSES = r"\|end_of_thought\|>|\|channel\|>final(?:<\|message\|>)?"
_ENDS_TURN = (
    r"\|(?:im_end|endoftext|end_of_text|eot_id|eom_id|end|return|user|END_OF_TURN_TOKEN)\|>|/s>|eos>|end_of_turn>"
    r"|｜end▁of▁sentence｜>|｜User｜>|\|im_start\|>user|start_of_turn>user"
)
_RESIDUE = (
    r"\|start_header_id\|>\w{1,12}<\|end_header_id\|>|\|(?:im_)?start\|>(?:assistant)?|start_of_turn>(?:model)?"
    r"|[|｜](?!\w+_of_box)[\w▁]{1,30}[|｜]>|s>|bos>|pad>"
)
_OTHER_BRACKETS = (("[THINK]", "<think>"), ("[/THINK]", "</think>"), ("◁think▷", "<think>"), ("◁/think▷", "</think>"))
_NEW_TURN = re.compile(
    r"\n[ #*●•\[]{0,5}+(?=[QPHUI问])"
    r"(?:(?P<role>Human|User|USER|Instruction|INST\])|Q(?:uestion)?|Problem|问题) ?(?P<number>\d{1,3})?[*\]]{0,2}"
    r"(?:[:：]|(?<=INST\]))"
)
_HAS_ANSWERED = re.compile(r"(?i:answer(?: is|\W{0,3}:)\W{0,9}\w)|\\boxed|####|</answer>|(?:^|\n)A: |答案")
_MIN_ECHO = 20
_MAX_ECHO_LEAD = 20
_SAYS_SOMETHING = re.compile(r"(?:\d|^\W*[A-Z]\b)[^:]*+$")


@lru_cache(maxsize=32)
def tag_pattern(tags: Sequence[str]) -> re.Pattern[str]:
    names = "|".join(re.escape(tag) for tag in tags) or "(?!)"
    return re.compile(
        rf"<(?:(?P<open>(?i:{names})(?: [^<>\n]{{0,80}})?>|{_OPENS})|(?P<close>/(?i:{names}) ?>|{_CLOSES})"
        rf"|(?P<end>{_ENDS_TURN})|{_RESIDUE})"
    )


def visible(response: str, tags: re.Pattern[str], question: str = "") -> str | None:
    """None if a reasoning block is never closed."""
    body: str | None = response
    if "THINK]" in response or "◁" in response:
        for spelling, tag in _OTHER_BRACKETS:
            response = response.replace(spelling, tag)
    if "<" in response and ">" in response and tags.search(response):
        body = _without_blocks(response, tags)
    return body and _without_run_on(body, question)


def without_echo(body: str, question: str) -> str:
    """Blank a copy of the question at the start, whose numbers and options are not the response's own."""
    question = question.strip()
    at = body.find(question, 0, len(question) + _MAX_ECHO_LEAD) if len(question) >= _MIN_ECHO else -1
    if at < 0 or body[at + len(question) :].lstrip(" ")[:1] == "=":
        return body
    return body[:at] + "\n" * len(question) + body[at + len(question) :]


def _without_blocks(response: str, tags: re.Pattern[str]) -> str | None:
    kept: list[tuple[int, int]] = []
    at, in_block, end = 0, False, len(response)
    for tag in tags.finditer(response):
        if not in_block and response[at : tag.start()].strip():
            kept.append((at, tag.start()))
        at = tag.end()
        if tag["close"]:
            # With no opening tag, the chat template opened the block, and all so far was reasoning.
            kept, in_block = kept if in_block else [], False
        elif tag["open"]:
            in_block = True
        elif tag["end"] and kept and not in_block:
            end = at
            break
    if in_block:
        return None
    pieces, written = [], 0
    for start, stop in (*kept, (at, end)):
        pieces += ["\n" * (start - written), response[start:stop]]
        written = stop
    return "".join(pieces)


def _without_run_on(body: str, question: str) -> str:
    header = _NEW_TURN.search(body)
    if header is None:
        return body
    for _ in range(4):
        if header is None or (header["number"] and int(header["number"]) == 1):
            break  # "Question 1:" numbers the parts of the response itself
        before = body[: header.start()]
        following = body[header.end() : header.end() + 60].strip(" *\n")
        is_echo = len(following) > 15 and following[:30].partition("\n")[0] in question
        if not is_echo and before.strip():
            if header["number"] and re.match(r"\W*(?:Q(?:uestion)?|Problem) ?1\b", before):
                break
            if header["role"] or _HAS_ANSWERED.search(before) or _SAYS_SOMETHING.search(before[-200:].strip()):
                return before
        header = _NEW_TURN.search(body, header.end())
    return body
