"""The ways of asking a question. Each gives the columns of a row that `grade` can read."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, TypeVar, get_args

from answermatch.errors import InputError
from answermatch.extract.options import letter
from answermatch.extract.reader import read
from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.models.base import (
    CannotScoreError,
    Continuation,
    Likelihood,
    Model,
    ModelError,
    Reply,
    Request,
    user_request,
)
from answermatch.multiple_choice import prompts
from answermatch.multiple_choice.questions import Question
from answermatch.values.text import yes_or_no

Name = Literal["matching", "judge", "choice", "verify", "cloze"]
NAMES: tuple[Name, ...] = get_args(Name)
FREE_FORM = ("matching", "judge")
NORMALISED = "cloze-normalised"
PROMPTS = {"matching": "free_form", "judge": "free_form", "choice": "choice", "verify": "verify", "cloze": "cloze"}
MAX_TOKENS = 4096

Columns = dict[str, Any]
"""A failed call gives "error" in place of "response"."""
_Result = TypeVar("_Result", Reply, Likelihood)
_TRUTH_WORD = re.compile(r"(\bnot |n['’]t )?\b(?:(true|correct|right)|false|incorrect|wrong)\b", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Asker:
    model: Model
    max_tokens: int = MAX_TOKENS
    temperature: float = 0.0
    seed: int = 0
    reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS

    def __post_init__(self) -> None:
        if self.max_tokens < 1:
            raise InputError("--max-tokens must be at least 1")
        if not (math.isfinite(self.temperature) and self.temperature >= 0):
            raise InputError("--temperature must be 0 or more")

    def settings(self, protocol: str) -> str:
        """All that decides a protocol's responses, apart from the model."""
        prompt = f"prompt:{prompts.digest(PROMPTS[protocol.partition('-')[0]])}"
        if protocol.startswith("cloze"):
            return prompt
        seed = f"|seed:{self.seed}" if self.temperature else ""
        return f"{prompt}|max-tokens:{self.max_tokens}|temperature:{self.temperature:g}{seed}"

    def free_form(self, questions: Sequence[Question]) -> list[Columns]:
        replies = self.model.generate([self._request("free_form", question=one.text) for one in questions])
        return [_free_form_key(one) | _response(reply) for one, reply in zip(questions, replies, strict=True)]

    def choice(self, questions: Sequence[Question]) -> list[Columns]:
        replies = self.model.generate([self._choice_request(question) for question in questions])
        return [_choice_key(one) | _response(reply) for one, reply in zip(questions, replies, strict=True)]

    def verify(self, questions: Sequence[Question]) -> list[Columns]:
        """Each option is put to the model alone, and every one must be judged rightly."""
        requests = [
            self._request("verify", question=one.text, option=choice.strip())
            for one in questions
            for choice in one.choices
        ]
        return [self._verified(*pair) for pair in _by_question(questions, self.model.generate(requests))]

    def cloze(self, questions: Sequence[Question]) -> tuple[list[Columns], list[Columns]]:
        """The likeliest option, and the likeliest for its length. Raises ModelError if the model cannot score text."""
        continuations = [
            Continuation(prompts.template("cloze").format(question=one.text.strip()), f" {choice.strip()}")
            for one in questions
            for choice in one.choices
        ]
        try:
            scored = _by_question(questions, self.model.score(continuations))
        except CannotScoreError as problem:
            raise ModelError(f"cloze: {problem}, or give --protocol without cloze") from None
        return [_likeliest(*pair, False) for pair in scored], [_likeliest(*pair, True) for pair in scored]

    def _request(self, prompt: str, **parts: str) -> Request:
        text = prompts.template(prompt).format(**{name: part.strip() for name, part in parts.items()})
        seed = self.seed if self.temperature else None
        return user_request(text, max_tokens=self.max_tokens, temperature=self.temperature, seed=seed)

    def _choice_request(self, question: Question) -> Request:
        listed = "\n".join(f"{letter(place)}. {choice.strip()}" for place, choice in enumerate(question.choices))
        wanted = "letter of the right option" if len(question.gold) == 1 else "letters of all the right options"
        return self._request("choice", question=question.text, options=listed, letters=wanted)

    def _verified(self, question: Question, replies: Sequence[Reply]) -> Columns:
        truths = (place in question.gold for place in range(len(question.choices)))
        columns = {"kind": "exact", "original_choices": list(question.choices), "reference": _truth_table(truths)}
        if failure := next((failure for reply in replies if (failure := _failure(reply))), None):
            return columns | {"error": failure} | _tokens(replies)
        completions = [reply.completions[0] for reply in replies]
        said = [self._truth(one.text, one.finish_reason) for one in completions]
        unread = [one for one, truth in zip(completions, said, strict=True) if truth is None]
        return columns | {
            "response": "" if unread else f"<answer>{_truth_table(said)}</answer>",
            "finish_reason": "length" if any(one.finish_reason == "length" for one in unread) else "stop",
            "option_replies": [
                {"response": one.text, "finish_reason": one.finish_reason, "answer": truth}
                for one, truth in zip(completions, said, strict=True)
            ],
            **_tokens(replies),
        }

    def _truth(self, text: str, finish_reason: str | None) -> bool | None:
        answer = read(text, kind="text", finish_reason=finish_reason, reasoning_tags=self.reasoning_tags)
        if answer.state != "answered":
            return None
        last_line = answer.text.strip().rpartition("\n")[2]
        for part in (last_line, answer.text):
            if (truth := yes_or_no(part.replace("*", ""))) is not None:
                return truth
        said = {bool(found[2]) != bool(found[1]) for found in _TRUTH_WORD.finditer(last_line)}
        return said.pop() if len(said) == 1 else None


def _free_form_key(question: Question) -> Columns:
    options = {"original_choices": list(question.choices)} if question.choices else {}
    return options | {"reference": question.reference}


def _choice_key(question: Question) -> Columns:
    letters = [letter(place) for place in question.gold]
    return {"kind": "choice", "choices": list(question.choices), "reference": letters if letters[1:] else letters[0]}


def _failure(reply: Reply) -> str | None:
    return reply.error or (None if reply.completions else "the model sent no reply")


def _response(reply: Reply) -> Columns:
    if failure := _failure(reply):
        return {"error": failure} | _tokens([reply])
    completion = reply.completions[0]
    return {"response": completion.text, "finish_reason": completion.finish_reason} | _tokens([reply])


def _tokens(replies: Sequence[Reply]) -> Columns:
    return {
        "prompt_tokens": sum(reply.prompt_tokens for reply in replies),
        "completion_tokens": sum(reply.completion_tokens for reply in replies),
    }


def _by_question(questions: Sequence[Question], results: Iterable[_Result]) -> list[tuple[Question, list[_Result]]]:
    rest = iter(results)
    return [(question, list(islice(rest, len(question.choices)))) for question in questions]


def _truth_table(truths: Iterable[bool | None]) -> str:
    return ", ".join(f"{letter(place)} {str(truth).lower()}" for place, truth in enumerate(truths))


def _likeliest(question: Question, scores: Sequence[Likelihood], normalised: bool) -> Columns:
    tokens = {"prompt_tokens": sum(score.prompt_tokens for score in scores), "completion_tokens": 0}
    failure = next((score.error for score in scores if score.error), None)
    if failure or not all(math.isfinite(score.logprob) for score in scores):
        return _choice_key(question) | {"error": failure or "a likelihood is not a finite number"} | tokens
    # Characters, unlike tokens, are counted alike for every model.
    lengths = [max(len(choice.strip()), 1) if normalised else 1 for choice in question.choices]
    values = [score.logprob / length for score, length in zip(scores, lengths, strict=True)]
    picks = sorted(sorted(range(len(values)), key=lambda place: -values[place])[: len(question.gold)])
    response = f"<answer>{', '.join(map(letter, picks))}</answer>"
    return _choice_key(question) | {"response": response, "finish_reason": "stop", "logprobs": values} | tokens
