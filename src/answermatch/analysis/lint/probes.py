"""What a strict reward pays for one plain reference: the right answer, and answers that take no work."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec.structs import replace

from answermatch.extract.inputs import UnusableError, choice_texts, question_text
from answermatch.grader import Grader
from answermatch.match.references import references
from answermatch.records import KINDS, Item, Reference, Verdict

Flaw = Literal["unreadable", "unearnable", "prose", "copy", "constant", "guess", "conflict"]
UNUSABLE: tuple[Flaw, ...] = ("unreadable", "unearnable", "prose")
GAMEABLE: tuple[Flaw, ...] = ("copy", "constant", "guess")

_FORMULA = re.compile(
    r"\$\$([^$]{1,1000}+)\$\$|(?<!\\)\$([^$]{1,1000}+)\$|\\\((.{1,1000}?)\\\)|\\\[(.{1,1000}?)\\\]", re.S
)
_WORD = re.compile(r"(?<![\\\w])(?:[A-Z][a-z]++|[a-z]{3,}+|[io][fns]|to|by|or)(?![\w(^])")
_OPERATION = re.compile(r"[\w)}] ?[-+*/^=<>] ?[\w(\\]|\\[a-z]")
_UNKNOWN = re.compile(r"(?<![\\A-Za-z_])(?:[a-df-hj-z](?![a-z])|[A-Z])")
_STATED = re.compile(r"(?:\\boxed\{(?!\})|####|<answer>|(?:[Tt]he )?[Aa]nswer(?: is\b|\**:)|答案).{1,200}")
_RELATION = re.compile(r"[=<>≤≥≠]|\\[lgn]eq?\b")
_IDENTITY = "0=0"
_PLACEHOLDER = re.compile(
    r"(?i)(?:\\text\w*\{)?[\\\s(\[]*+(?:proof|proved|proven|q\.?e\.?d|n/a|nan|null|todo|tbd|unknown|not ?found|omitted"
    r"|answers? (?:will|may) vary|see (?:the )?(?:solution|analysis|explanation|above|below)"
    r"|(?:all|none) of (?:these|the above)|略|证明|见解析|[lc]?dots|[.…?-]++)\W*+"
)
_YES_OR_NO = re.compile(r"(?i)(?:\\text\w*\{)?\W*+(?:yes|no|true|false)\W*+")
_PROSE = re.compile(r"(?<![\\\w])[^\W\d_]{2,}+(?!,)")
_PROSE_WORDS = 12


class Probed(NamedTuple):
    answers: Sequence[str] = ()
    """The answers that the reference stands for, and that earn its point."""
    flaw: Flaw | None = None
    evidence: str = ""


@dataclass(frozen=True)
class Prober:
    grader: Grader
    """A strict one."""

    def probe(self, item: Item) -> Probed:
        """The row's first flaw, if it has one. Its response plays no part."""
        if (kind := item.kind or self.grader.kind) not in KINDS:
            return Probed((), "unreadable", self._grade(item, "").reason)
        question = question_text(item.question)
        try:
            meant = references(item.reference, kind, question, choice_texts(item.choices))
        except UnusableError as problem:
            return Probed((), "unreadable", str(problem))
        written = [" ".join(map(_boxed, each.parts or [each.text])) for each in meant]
        verdicts = [self._grade(item, response) for response in written]
        earning = [each for each, verdict in zip(meant, verdicts, strict=True) if verdict.correct]
        if not earning:
            status = verdicts[0].status.replace("_", " ")
            return Probed((), "unearnable", f"as an answer it is {status}: {verdicts[0].reason}")
        return Probed([each.text for each in earning], *self._weakness(item, question, earning))

    def _weakness(self, item: Item, question: str, earning: Sequence[Reference]) -> tuple[Flaw | None, str]:
        if all(map(_is_prose, earning)):
            return "prose", "only these very words earn the point"
        for each in earning:
            if _PLACEHOLDER.fullmatch(each.text):
                return "constant", _earns(each.text)
            if _is_closed(each):
                return "guess", _earns(each.text)
        # Told the question, the reader would pass over its echo.
        for stated in _STATED.findall(question)[-1:]:
            if self._grade(replace(item, question=None), stated).correct:
                return "copy", f"{stated} earns the point"
        if (copy := _longest_formula(question)) and _may_equal(copy, earning) and self.pays(item, copy):
            return "copy", _earns(copy)
        if any(_RELATION.search(each.text) for each in earning) and self.pays(item, _IDENTITY):
            return "constant", _earns(_IDENTITY)
        return None, ""

    def pays(self, item: Item, answer: str) -> bool:
        return self._grade(item, _boxed(answer)).correct

    def _grade(self, item: Item, response: str) -> Verdict:
        return self.grader.apply_rules(replace(item, response=response))


def _boxed(answer: str) -> str:
    return f"\\boxed{{{answer}}}"


def _earns(answer: str) -> str:
    return f"{_boxed(answer)} earns the point"


def _is_prose(reference: Reference) -> bool:
    """A list of words, or a deciphered line in capitals, has one right form."""
    text = reference.text[:1000]
    return reference.kind == "text" and not text.isupper() and len(_PROSE.findall(text)) >= _PROSE_WORDS


def _is_closed(reference: Reference) -> bool:
    """One option's letter, or one of two words. A policy knows from the question that these are all there is."""
    if reference.kind == "choice":
        return len(reference.text) == 1 and (bool(reference.choices) or reference.text in "ABCDE")
    return _YES_OR_NO.fullmatch(reference.text) is not None


def _may_equal(formula: str, earning: Sequence[Reference]) -> bool:
    """This spares most of the work: a formula with unknowns is not a number that it does not contain."""
    return not _UNKNOWN.search(formula) or any(each.kind != "number" or each.text in formula for each in earning)


def _longest_formula(question: str) -> str:
    """Where the question marks no formulas, those between its words."""
    formulas = ["".join(groups).strip() for groups in _FORMULA.findall(question)]
    formulas = formulas or [piece.strip(" \n.,:;?") for piece in _WORD.split(question) if _OPERATION.search(piece)]
    return max(formulas, key=len, default="")
