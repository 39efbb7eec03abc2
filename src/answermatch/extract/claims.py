"""The values that prose states, the role of each, and which of them answers the question."""

import json
import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from answermatch.extract import beside
from answermatch.extract.sentences import Span, before_reason, is_signoff, sentences
from answermatch.values import units
from answermatch.values.compare import same_value
from answermatch.values.language import Language
from answermatch.values.scanner import Found, scan
from answermatch.values.text import singular, words_of
from answermatch.values.value import Value

Role = Literal["asserted", "hedged", "bounded", "aside", "negated"]

SALIENCE = Path(__file__).with_name("salience.json")
"""What each cue adds to the log-odds that a claim is the answer. `benchmarks/fit_reader.py` fits it."""
_WEIGHTS: dict[str, float] = json.loads(SALIENCE.read_bytes())["weights"]
_RIVAL_SHARE = 0.15
_MAX_CLAIMS = 80
_NUMBER = re.compile(r"\d++(?:[.,]\d++)*+")
_TOKEN = re.compile(rf"[^\W\d_]++|{_NUMBER.pattern}")
_NAME = re.compile(r"[A-Z]\w+|(?:19|20)\d\d")
_CLAUSE_END = r"[,;] |<and>|<but>|<compared>"
_LEAD_WORD = re.compile(r"[^\W\d_]+(?:['’]t)?|[:=≈≠,(\u3040-\u9fff]|>>")
_OPERATOR_AFTER = re.compile(r" [/×*+÷] [$\d][^=\n]{0,60}=")
_OPERATOR_BEFORE = re.compile(r"\w [/×*+÷] $")
_PRONOUN = re.compile("one|first|second|third|a", re.IGNORECASE)
_BOUND = re.compile(r"\b(?:(?:more|less|greater|fewer|smaller|larger) than|at (?:least|most)) $", re.IGNORECASE)
_ASKS_FOR_EXTREME = (
    r"\b(?:min|max|least|most|fewest|smallest|largest|greatest|need|must|requir|should|enough|can\b|could)"
)
_OR_GAP = r"[ *$\\),]*+<or>(?: <hedge>)?[ *$\\(]*+"
_LIST_GAP = r"[ *$\\)]*+(?:,|,? ?<and>)[ *$\\(]*+"


class Claim(Struct):
    start: int
    end: int
    value: Value
    role: Role
    sentence: Span
    cues: list[str]
    key: object
    """Claims of about one value have the same."""
    share: float = 0.0
    """The chance that its value is the response's answer, by the cues alone."""

    @property
    def is_copied(self) -> bool:
        """From the question, with a word beside it."""
        return "given" in self.cues and not {"given_with_word_before", "given_with_word_after"}.isdisjoint(self.cues)


class Asked(NamedTuple):
    """What a question tells about its answer."""

    figures: frozenset[str]
    stems: frozenset[str]
    """Of the sentence that asks."""
    wants: str
    """when, percent, count, or nothing."""
    denies: bool
    """Whether the sentence that asks has a negation, which its answer may repeat."""
    pairs: frozenset[tuple[str, ...]]
    """Each two of its words or figures that stand side by side."""
    names: frozenset[str]
    """The stems of the names and years in the sentence that asks."""


@lru_cache(maxsize=256)
def asked(question: str, language: Language) -> Asked:
    question = question[-3_000:]
    spans = sentences(question, 0, len(question))
    asking = [span for span in spans if question[span.end : span.end + 1] == "?"] or spans
    ask = question[slice(*asking[-1])] if asking else ""
    words = words_of(ask)
    stems = {
        stem for word, stem in zip(words.words, words.stems, strict=True) if word not in language.words("function")
    }
    patterns = {"count": "<amount>", "when": r"^(?:\W*\w+ ){0,3}?<when>|wh\w+ (?:year|date)", "percent": "%|<percent>"}
    wants = next((name for name, pattern in patterns.items() if language.finds(pattern, ask)), "")
    named = frozenset(stem for stem in stems if not stem[0].isdigit())
    pairs = frozenset(pairwise(_TOKEN.findall(question.lower())))
    names = frozenset(
        stem for word, stem in list(zip(words.written, words.stems, strict=True))[1:] if _NAME.fullmatch(word)
    )
    return Asked(frozenset(_figures(question)), named, wants, beside.has_denial(ask, language), pairs, names)


def _figures(text: str) -> list[str]:
    numbers = (number.replace(",", "") for number in _NUMBER.findall(text))
    return [number.rstrip("0").rstrip(".") if "." in number else number for number in numbers]


def claims_in(body: str, span: Span, question: str, language: Language) -> list[Claim]:
    """Every value in a stretch of the response, in order. Nothing here depends on the kind or the reference."""
    ask, text = asked(question, language), body[span.start : span.end]
    found = scan(text, language, years=ask.wants == "when")[-_MAX_CLAIMS:]
    if not found:
        return []
    spans = sentences(text, 0, len(text)) or [Span(0, len(text))]
    starts = [sentence.start for sentence in spans]
    members: dict[int, list[Found]] = {}
    for each in found:
        members.setdefault(max(0, bisect_right(starts, each.start) - 1), []).append(each)
    restated = {at: _restated(text[slice(*spans[at])], ask) for at in members}
    most, is_worked = max(restated.values()), "=" in text or "≈" in text or "Step " in text
    fits = {at: _fits(text, spans[at], own, ask, language) for at, own in members.items()}
    claims, best_fit = [], max(max(each) for each in fits.values())
    for at, own in members.items():
        cues = _sentence_cues(text, spans[at], language)
        cues += ["restates_question"] * (restated[at] >= 0.5) + ["restates_most"] * (0 < restated[at] == most)
        cues += ["restates_some"] * (restated[at] >= 0.25) + ["first_sentence"] * (at == 0)
        cues += ["last_sentence"] * (at == len(spans) - 1) + ["last_with_value"] * (at == max(members))
        cues += ["in_steps"] * ("Step " in text) + ["first_with_value"] * (at == min(members))
        sentence = Span(span.start + spans[at].start, span.start + spans[at].end)
        reason = before_reason(text, *spans[at], language)
        for place, each in enumerate(own):
            role, own_cues = _role(text, each, spans[at].start, cues, ask, language)
            own_cues += ["opens_sentence"] * (place == 0) + ["closes_sentence"] * (place == len(own) - 1)
            fit = fits[at][place]
            own_cues += ["fits_best"] * (0 < fit == best_fit) + ["fits_less_in_sentence"] * (fit < max(fits[at]))
            own_cues += _neighbours(text, each, spans[at], ask)
            own_cues += ["in_reason"] * (each.start > reason > own[0].start)
            start, end = span.start + each.start, span.start + each.end
            claims.append(Claim(start, end, each.value, role, sentence, own_cues, _key(each.value)))
    _add_standing(claims, "worked" if is_worked else "told" if ask.figures else "fact")
    return claims


def _fits(text: str, sentence: Span, values: list[Found], ask: Asked, language: Language) -> list[int]:
    """How much of what is asked each value's clause has: "costs were 4 and revenue was 11". Names count twice."""
    gaps = language.pattern(_CLAUSE_END).finditer(text, *sentence) if len(values) > 1 else ()
    edges = [sentence.start, *(gap.start() for gap in gaps), sentence.end]
    places = [bisect_right(edges, value.start, 1, len(edges) - 1) for value in values]
    said = {at: set(words_of(text[edges[at - 1] : edges[at]][:400]).stems) for at in set(places)}
    return [len(said[at] & ask.stems) + len(said[at] & ask.names) for at in places]


def _neighbours(text: str, found: Found, sentence: Span, ask: Asked) -> list[str]:
    """The words around a value, and whether the question has it beside the same ones, as it has what it gives."""
    lead, rest = text[sentence.start : found.start].lower(), text[found.start : sentence.end].lower()
    before, own = _TOKEN.findall(lead[-30:])[-1:], _TOKEN.findall(rest[:40])[:2]
    cues = ["given_with_word_before"] * ((*before, *own[:1]) in ask.pairs) + ["given_with_word_after"] * (
        tuple(own) in ask.pairs
    )
    words = _LEAD_WORD.findall(lead[-40:])[::-1]
    places = {"before": words[:1], "second_before": words[1:2], "opening": _LEAD_WORD.findall(lead[:20])[:1]}
    places["after"] = _LEAD_WORD.findall(rest[: found.end - found.start + 20])[:1]
    return cues + [f"{place}={word}" for place, each in places.items() for word in each]


def _restated(sentence: str, ask: Asked) -> float:
    return len(ask.stems.intersection(words_of(sentence[:400]).stems)) / len(ask.stems) if ask.stems else 0.0


def _sentence_cues(text: str, span: Span, language: Language) -> list[str]:
    sentence = text[span.start : span.end]
    lowered = set(re.findall(r"[^\W\d_]+", sentence.lower()))
    cues = {
        "concludes": language.pattern(r"^[^.=]{0,12}?<so>|, (?:<and> )?<so>").search(sentence),
        "signoff": is_signoff(sentence, language) or text[span.end : span.end + 1] == "?",
        "unfinished": span.end == len(text) and len(text) > 150 and text[-1].isalpha(),
        "hedges": not lowered.isdisjoint(language.words("hedge")),
    }
    return [name for name, holds in cues.items() if holds]


def _role(
    text: str, found: Found, first: int, cues: list[str], ask: Asked, language: Language
) -> tuple[Role, list[str]]:
    lead, value = text[max(first, found.start - 40) : found.start], found.value
    before = _LEAD_WORD.findall(lead.lower())
    is_rough = bool(before) and before[-1] in language.words("roughly")
    *_, third, second, last = ["", "", "", *before[: len(before) - is_rough]]
    if last in ("a", "an", "just", "only"):
        second, last = third, second

    def follows(key: str) -> bool:
        return last in language.words(key) or f"{second} {last}" in language.words(key)

    figures = _figures(value.sides[-1] if value.sides else value.text)
    is_given = bool(figures) and ask.figures.issuperset(figures)
    quantity = value.quantity
    sort = "date" if value.moment or value.year else "number" if quantity or value.ends else "formula"
    holds = {
        sort: True,
        f"{sort}_for_{ask.wants}": ask.wants,
        "given": is_given and len(value.sides) < 3,
        "stated": follows("states") or last in (":", "=", "≈", ">>"),
        "rough": is_rough and before[-1] != "exactly",
        "result": value.sides and (len(value.sides) > 2 or not re.search("[A-Za-z]", value.sides[0])),
        "named": value.sides,
        "bold": lead.endswith("**") or text.startswith("**", found.end),
        "circumstance": follows("circumstance"),
        "bracketed": lead.count("(") - lead.count("\\(") > lead.count(")") - lead.count("\\)"),
        "in_words": not figures and sort == "number" and not (quantity and quantity.value > 20),
        "has_unit": quantity and quantity.unit,
        "asked_unit": quantity
        and quantity.unit
        and singular(quantity.unit.split()[0].lower())[:4] in {s[:4] for s in ask.stems},
        "asked_percent": quantity and quantity.notation == "percent" and ask.wants == "percent",
        "ordinal": value.text.endswith(("st", "nd", "rd", "th")) and len(value.text) < 7,
        "duration": quantity and quantity.unit.startswith(("min", "sec", "hour")),
        "changed": beside.may_be_changed(lead, text, found, ask.stems),
        "denied": not ask.denies and beside.may_be_denied(lead, text, found, language),
        "has_day": value.moment and value.moment.day,
    }
    cues = [*cues, *(name for name, value in holds.items() if value)]
    denial = second if last in ("be", "equal", "exactly", "in") else last
    is_negated = denial in ("not", "never", "cannot", "≠", "不") or denial.endswith(("n't", "n’t"))
    if is_negated or follows("instead") or beside.is_disowned(lead):
        return "negated", cues
    is_enumerator = (
        not before and text[found.end : found.end + 2] in (". ", ") ") and text[: found.start].endswith("\n")
    )
    is_pronoun = (
        _PRONOUN.fullmatch(value.text.partition(" ")[0])
        and value.is_plain
        and value.text.count(" ") < 2
        and not (holds["stated"] and last != "of" and " " not in value.text)
        and not is_rough
    )
    counts = quantity and quantity.unit and (ask.wants == "count" or units.meaning(quantity.unit))
    is_count = counts and value.text[0] in "oO" and not holds["circumstance"]
    if is_pronoun and not is_count and quantity and quantity.value.denominator == 1 and quantity.value < 4:
        return "aside", cues
    if "signoff" in cues or follows("numbered") or is_enumerator or (lead[-1:] == "-" and lead[-2:-1].isalpha()):
        return "aside", cues
    if value.is_plain and (_OPERATOR_AFTER.match(text, found.end) or _OPERATOR_BEFORE.search(lead[-4:])):
        return "aside", [*cues, "operand"]
    if last in ("than", "least", "most") and _BOUND.search(lead):
        return "bounded", cues
    if holds["denied"] or follows("compared") or text.startswith(" of which", found.end):
        return "aside", cues
    return "hedged" if "hedges" in cues else "asserted", cues


def _key(value: Value) -> object:
    return (
        float(f"{float(value.quantity.value):.3g}")
        if value.quantity and value.quantity.value.numerator.bit_length() < 1_000
        else value.text
    )


def _add_standing(claims: list[Claim], manner: str) -> None:
    """Cues from the other claims. Place counts otherwise in a calculation than in a statement of fact."""
    keys = [claim.key for claim in claims]
    results = [key for key, claim in zip(keys, claims, strict=True) if "result" in claim.cues]
    new = [key for key, claim in zip(keys, claims, strict=True) if "given" not in claim.cues] or keys
    for key, claim in zip(keys, claims, strict=True):
        holds = {"repeated": keys.count(key) > 1, "last_result": results[-1:] == [key], "is_result": key in results}
        holds |= {"first_new": new[0] == key, "last_new": new[-1] == key, claim.role: True}
        claim.cues += [name for name, value in holds.items() if value]
        claim.cues += [f"{manner}:{cue}" for cue in claim.cues if "=" not in cue]


def ranked(claims: Sequence[Claim]) -> list[Claim]:
    """Those that may be the answer, likeliest first, each with the share of all that give its value."""
    live = [claim for claim in claims if claim.role not in ("negated", "aside")]
    scores = [math.exp(sum([_WEIGHTS.get(cue, 0.0) for cue in claim.cues])) for claim in live]
    total, pooled = sum(scores), dict.fromkeys([claim.key for claim in live], 0.0)
    for claim, score in zip(live, scores, strict=True):
        pooled[claim.key] += score / total
    shared = [replace(claim, share=pooled[claim.key]) for claim in live]
    order = sorted(range(len(live)), key=lambda at: (-shared[at].share, -scores[at], -at))
    return [shared[at] for at in order]


def rivals_of(chosen: Claim, claims: Sequence[Claim]) -> list[Claim]:
    """The other values that the response may mean as its answer. The steps before a conclusion are none."""
    others = [claim for claim in claims if claim is not chosen and not _agree(claim.value, chosen.value)]
    new = [claim for claim in others if "given" not in claim.cues and ("date" in claim.cues) == ("date" in chosen.cues)]
    concludes = not {"concludes", "is_result", "bold"}.isdisjoint(chosen.cues) or (
        "last_sentence" in chosen.cues and ("fact:last_sentence" not in chosen.cues or "in_steps" in chosen.cues)
    )

    def competes(claim: Claim) -> bool:
        if claim.sentence != chosen.sentence:
            return claim.start > chosen.start or not concludes
        if "bold" in chosen.cues and "bold" not in claim.cues:
            return False
        return {"circumstance", "in_reason"}.isdisjoint(claim.cues) or "circumstance" in chosen.cues

    def stands_out(claim: Claim) -> bool:
        if "bold" in chosen.cues and "bold" not in claim.cues and claim.sentence == chosen.sentence:
            return False
        is_step = (
            not {"concludes", "in_steps"}.isdisjoint(chosen.cues)
            and claim.end <= chosen.sentence.start
            and "concludes" not in claim.cues
        )
        return claim.share > _RIVAL_SHARE and "circumstance" not in claim.cues and not is_step

    return [claim for claim in others if stands_out(claim) or (claim in new and competes(claim))]


def _agree(one: Value, other: Value) -> bool:
    if one.quantity and other.quantity:
        is_converted = one.quantity.unit != other.quantity.unit and one.is_plain and other.is_plain
        return one.quantity.value == other.quantity.value or (is_converted and same_value(one.text, other.text))
    return one.text == other.text or (
        one.year is not None and one.year == other.year and not (one.moment and other.moment)
    )


def group_of(chosen: Claim, claims: Sequence[Claim], body: str, language: Language) -> tuple[Span, bool]:
    """The span of "2, 3 and 5" or "41 or 42" around a claim, and whether it has an "or"."""
    own = sorted((claim for claim in claims if claim.sentence == chosen.sentence), key=lambda claim: claim.start)
    first = last = next(at for at, claim in enumerate(own) if claim is chosen)
    joins = language.pattern(f"{_OR_GAP}|{_LIST_GAP}")
    while first and joins.fullmatch(body, own[first - 1].end, own[first].start):
        first -= 1
    while last + 1 < len(own) and joins.fullmatch(body, own[last].end, own[last + 1].start):
        last += 1
    span = Span(own[first].start, own[last].end)
    return span, first < last and language.pattern("<or>").search(body, *span) is not None


def with_bound(chosen: Claim, body: str, question: str, language: Language) -> int:
    """Where "more than 5" starts. "At least 5" is the plain answer to "how many are needed?"."""
    bound = _BOUND.search(body, max(0, chosen.start - 20), chosen.start)
    is_plain = bound is None or ("than" not in bound[0] and language.finds(_ASKS_FOR_EXTREME, question))
    return chosen.start if is_plain or bound is None else bound.start()
