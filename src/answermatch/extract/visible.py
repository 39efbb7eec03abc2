"""The part of a response that counts: no reasoning blocks, template residue or run-on invented questions.

What does not count is blanked or cut from the end, so that positions still index the response.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

DEFAULT_REASONING_TAGS = ("think", "thinking", "thought", "reasoning", "reflection", "scratchpad", "seed:think")

_FORMATS = {
    "Harmony": (r"<\|channel\|>(?:analysis|commentary)(?:<\|message\|>)?", r"<\|channel\|>final(?:<\|message\|>)?"),
    "Harmony without its tokens": (r"\Aanalysis(?=[^\sa-z.,:;]|(?s:.*)assistantfinal)", "assistantfinal"),
    "Gemma 4": (r"<\|channel>thought", r"<channel\|>"),
    "Command": (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),
    "Apertus": (r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),
    "OpenThinker": (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),
    "Magistral": (r"\[THINK\]", r"\[/THINK\]"),
    "Kimi": ("◁think▷", "◁/think▷"),
    "Ollama's terminal": ("(?!)", r"\.\.\.done thinking\."),
}
"""What opens and what closes each model's reasoning, where that is not a plain tag."""
_OPENS, _CLOSES = ("|".join(edges) for edges in zip(*_FORMATS.values(), strict=True))
_ENDS_TURN = (
    r"<(?:\|(?:im_end|endoftext|end_of_text|eot_id|eom_id|end|return|user|END_OF_TURN_TOKEN|END_RESPONSE|assistant_end)\|>"
    r"|/s>|eos>|eoa>|end_of_turn>|turn\|>|｜end▁of▁sentence｜>|｜User｜>|\|im_start\|>user|start_of_turn>user)"
)
_RESIDUE = (
    r"<(?:\|start_header_id\|>\w{1,12}<\|end_header_id\|>|\|(?:im_)?start\|>(?:assistant)?|start_of_turn>(?:model)?"
    r"|\|turn>(?:model)?|s>|bos>|pad>|[|｜](?:\w*(?:START|CHATBOT|assistant|Assistant|pad|_of_solution|_of_text|message"
    r"|constrain)\w*|begin▁of▁sentence)[|｜]>)"
)
_ANY_TOKEN = r"<[|｜](?!\w+_of_box)[\w▁]{1,30}[|｜]>"
_UNKNOWN_TOKEN = re.compile(rf"{_OPENS}|{_CLOSES}|{_ENDS_TURN}|{_RESIDUE}|(?P<unknown>{_ANY_TOKEN})")
_MAY_BE_A_TAG = re.compile(r"<[^\s\d<]")
_MAY_BE_A_TOKEN = re.compile(r"[<◁]|\[/?THINK|\Aanalysis|assistantfinal|\.\.\.done")
_NEW_TURN = re.compile(
    r"\n[ #*●•\[]{0,5}+(?=[QPHUIB问])"
    r"(?:(?P<role>Human|User|USER|Instruction|INST\])|Q(?:uestion)?|Problem|问题"
    r"|(?:Practice|Bonus) (?i:question|problem)) ?(?P<number>\d{1,3})?[*\]]{0,2}"
    r"(?:[:：]|(?<=INST\]))"
)
_HAS_ANSWERED = re.compile(r"(?i:answer(?: is|\W{0,3}:)\W{0,9}\w)|\\boxed|####|</answer>|(?:^|\n)A: |答案")
_ASKED_AND_ANSWERED = re.compile(r"([^\n]{1,600})\n++(?:Answer|A):")
_LONG_WORD = re.compile(r"[^\W\d]{5,}")
_MIN_ECHO = 20
_MAX_ECHO_LEAD = 20
_SAYS_SOMETHING = re.compile(r"(?:\d|^\W*[A-Z]\b)[^:]*+$")


@lru_cache(maxsize=32)
def tag_pattern(tags: Sequence[str]) -> re.Pattern[str]:
    names = "|".join(re.escape(tag) for tag in tags) or "(?!)"
    return re.compile(
        rf"(?=[<\[◁a.])(?:(?P<open><(?i:{names})(?: [^<>\n]{{0,80}})?>|{_OPENS})|(?P<close></(?i:{names}) ?>|{_CLOSES})"
        rf"|(?P<end>{_ENDS_TURN})|{_RESIDUE}|{_ANY_TOKEN})"
    )


def control_tokens(response: str, tags: re.Pattern[str]) -> list[re.Match[str]]:
    """The pattern is tried only where a token may start, which is many times faster than searching with it."""
    has_other = "◁" in response or "THINK]" in response or "assistantfinal" in response or response[:8] == "analysis"
    has_other = has_other or "done thinking." in response
    if not (has_other or ">" in response):
        return []
    hints, tokens, at = _MAY_BE_A_TOKEN if has_other else _MAY_BE_A_TAG, [], 0
    while hint := hints.search(response, at):
        if token := tags.match(response, hint.start()):
            tokens.append(token)
        at = token.end() if token else hint.start() + 1
    return tokens


def visible(response: str, tags: re.Pattern[str], question: str = "") -> str | None:
    """None if a reasoning block is never closed."""
    tokens = control_tokens(response, tags)
    body = _without_blocks(response, tokens) if tokens else response
    return body and _without_run_on(body, question)


def unknown_token(response: str) -> str | None:
    """A control token of no format in the table. It may hide reasoning, or a second turn."""
    return next((token[0] for token in control_tokens(response, _UNKNOWN_TOKEN) if token["unknown"]), None)


def without_echo(body: str, question: str) -> str:
    """Blank a copy of the question at the start, whose numbers and options are not the response's own."""
    question = question.strip()
    at = body.find(question, 0, len(question) + _MAX_ECHO_LEAD) if len(question) >= _MIN_ECHO else -1
    if at < 0 or body[at + len(question) :].lstrip(" ")[:1] == "=":
        return body
    return body[:at] + "\n" * len(question) + body[at + len(question) :]


def _without_blocks(response: str, tokens: list[re.Match[str]]) -> str | None:
    kept: list[tuple[int, int]] = []
    at, in_block, end = 0, False, len(response)
    for tag in tokens:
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
            has_ended = _HAS_ANSWERED.search(before) or _SAYS_SOMETHING.search(before[-200:].strip())
            if header["role"] or has_ended or _is_invented(body, header.end(), question):
                return before
        header = _NEW_TURN.search(body, header.end())
    return body


def _is_invented(body: str, start: int, question: str) -> bool:
    """A question with its own answer, on another subject. A step on the way has words of the real one."""
    found = _ASKED_AND_ANSWERED.match(body, start) if question else None
    return found is not None and not any(word in question for word in _LONG_WORD.findall(found[1]))
