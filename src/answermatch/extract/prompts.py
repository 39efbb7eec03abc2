"""The question within a whole prompt: no chat template, no worked examples, and no words on how to reply."""

import re
from functools import lru_cache
from itertools import pairwise

from answermatch.extract.sentences import sentences
from answermatch.values.language import ENGLISH
from answermatch.values.markup import plain_spaces

_MAX_CHARS = 8_000
_LAST_CHARS = 150
_OPEN_TURN = re.compile(
    r"(?:(?:<[|｜]?\w+[|｜]?>\s*+){0,2}(?:<\|\w+\|>assistant(?:<\|\w+\|>)?|<start_of_turn>model|<[|｜][Aa]ssistant[|｜]>)"
    r"|\[/INST\]|(?<!\S)Assistant:|\n(?:Answer|A|Solution):)(?:\s*+(?:Let(?:'s| me) [a-z -]++\.|<think>))*+\s*+\Z"
)
"""Where the model is to begin."""
_USER_TURN = re.compile(
    r"<\|\w+\|>user(?:<\|\w+\|>)?|<start_of_turn>user|<[|｜][Uu]ser[|｜]>|\[INST\]|(?<!\S)(?:User|Human): "
)
_LABEL = re.compile(r"(?<![^\n])(?:Question|Problem|Q):\s")
_ANSWERED = re.compile(r"\n(?:Answer|A|Solution):")
_INSTRUCTS = re.compile(r"\s*+(?:And |Please )?(?i:let|show|return|put|give|output|write|enclose|think|the)\b[^?]*$")
_SETS_THE_TASK = r"[?=^]|\d ?[-+*/]|\\(?!boxed)|<form>"


@lru_cache(maxsize=256)
def question_in(prompt: str) -> str:
    question = plain_spaces(prompt[-_MAX_CHARS:])
    if ":" in question or ">" in question or "INST]" in question:
        question = _LABEL.sub("", _last_turn(question))
    may_instruct = any(map(question.lower().__contains__, ENGLISH.words("boilerplate")))  # faster than a pattern
    if not (may_instruct or _names_a_marker(question)):
        return question
    starts = [0, *(span.start for span in sentences(question, 0, len(question))[1:]), len(question)]
    pieces = (question[start:end] for start, end in pairwise(starts))
    return "".join(each for each in pieces if not _is_on_the_reply(each)).strip() or question


def _last_turn(prompt: str) -> str:
    """Only a prompt that ends by handing over to the model has turns. Another may quote a conversation."""
    if not (opening := _OPEN_TURN.search(prompt, max(0, len(prompt) - _LAST_CHARS))):
        return prompt
    turn = _USER_TURN.split(prompt[: opening.start()])[-1]
    *examples, rest = _ANSWERED.split(turn)
    label = _LABEL.search(rest) if examples else None
    return (rest[label.end() :] if label else turn).strip()


def _names_a_marker(text: str) -> bool:
    return "<answer>" in text or "<think>" in text or "####" in text


def _is_on_the_reply(sentence: str) -> bool:
    if _names_a_marker(sentence):
        return _INSTRUCTS.match(sentence) is not None
    return ENGLISH.finds("<boilerplate>", sentence) and not ENGLISH.finds(_SETS_THE_TASK, sentence)
