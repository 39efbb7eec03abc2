"""The values that prose states, the role of each, and how likely each is to answer the question."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from answermatch.extract import beside
from answermatch.extract.cues import SALIENCE, odds
from answermatch.extract.marks import has_second_thought, is_withdrawn
from answermatch.extract.question import Asked, asked, figures_in
from answermatch.extract.sentences import Span, before_reason, sentences, signoffs, turn_in
from answermatch.extract.sorts import of_sort, sorts_in
from answermatch.extract.standing import of_arithmetic, of_fit, size_of
from answermatch.extract.tool_use import is_in_a_program
from answermatch.values import units
from answermatch.values.language import Language
from answermatch.values.scanner import Found, scan
from answermatch.values.text import FORMS, is_counted, singular
from answermatch.values.value import Value

Role = Literal["asserted", "hedged", "bounded", "aside", "negated"]

_MAX_CLAIMS, _LEAD_CHARS = 80, 40
_LEAD_WORD = re.compile(r"[^\W\d_]+(?:['’]t)?|[:=≈~≠(\u3040-\u9fff]|,(?!\d)|>>")
_TWO_WORDS = re.compile(r"[^\s-]++[ -]\w++")
_OPERATOR_AFTER = re.compile(r" [/×*+÷] [$\d][^=\n]{0,60}=")
_OPERATOR_BEFORE = re.compile(r"\w [/×*+÷] $")
_PRONOUN = re.compile("one|(?-i:Once)|first|second|third|a", re.IGNORECASE)
_COUNTS_TIMES = re.compile(r"once(?:\W*$|[,;*]| (?:in|per|every|and|or|during|daily|a (?:day|week|month|year))\b)")
BOUND = re.compile(
    r"\b(?:(?:more|less|greater|fewer|smaller|larger) than|at (?:least|most)|(?<=is )(?:below|under|above|over)) $",
    re.IGNORECASE,
)
_WHERE_REACHED = re.compile(r"[\d$)}], (?:which is )?\w+ed (?:at|when) [$\\(]*$")
_CONCLUDES = r"^[^.=]{0,12}?<so>|, (?:<and> )?<so>|^\W*the (?:correct|right|actual|final) \w+ is"
_HEADS_A_RESULT = r"\W*+(?:final )?(?:<verdict>|<summary>|<so>|summary)\W*+"
_WORKING = re.compile(r"[=≈]|Step |(?:\. |\n)(?:So,? |Therefore)")
_UNSOLVED = re.compile(r"\d ?[a-z]\b|\b[a-z] ?[-+^/]")
"""The left side of "3x = 1"."""
_DISCARDS = re.compile("discard|reject|extraneous|rule[ds]? out|舍")


class Claim(Struct):
    body: str
    """The text that its places index: the response, or a marked sentence that had to be respelled."""
    start: int
    end: int
    value: Value
    role: Role
    sentence: Span
    cues: list[str]
    key: object
    """Claims of about one value have the same."""
    manner: str
    """Of its response: worked, told (from the question's figures), dated or fact."""
    share: float = 0.0
    """The chance that its value is the response's answer, by the cues alone."""

    @property
    def said(self) -> str:
        return self.body[self.sentence.start : self.sentence.end]

    @property
    def lead(self) -> str:
        """The end of its sentence so far."""
        return self.body[max(self.sentence.start, self.start - _LEAD_CHARS) : self.start]

    @property
    def is_copied(self) -> bool:
        """From the question, with a word beside it."""
        return "given" in self.cues and not {"given_with_word_before", "given_with_word_after"}.isdisjoint(self.cues)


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
    restated = {at: ask.restated(text[slice(*spans[at])]) for at in members}
    most, has_inputs = max(restated.values()), any(len(figure) != 4 for figure in ask.figures)  # years only say when
    manner = "worked" if _WORKING.search(text) else "told" if has_inputs else "dated" if ask.figures else "fact"
    claims, are_signoffs = [], signoffs(text, spans[: max(members) + 1], language)
    for at, own in members.items():
        cues = _sentence_cues(text, spans[at], language)
        cues += ["signoff"] * (are_signoffs[at] or text.startswith("?", spans[at].end))
        leads = (spans[at].start, own[0].start), *spans[at - 1 : at]
        cues += ["concludes"] * any(language.pattern(_HEADS_A_RESULT).fullmatch(text, *lead) for lead in leads)
        cues += ["restates_question"] * (restated[at] >= 0.5) + ["restates_most"] * (0 < restated[at] == most)
        cues += ["restates_some"] * (restated[at] >= 0.25) + ["first_sentence"] * (at == 0)
        cues += ["last_sentence"] * (at == len(spans) - 1) + ["last_with_value"] * (at == max(members))
        cues += ["in_steps"] * ("Step " in text) + ["first_with_value"] * (at == min(members))
        cues += ["only_sentence"] * (len(members) == 1) + ["no_question"] * (not question)
        sentence = Span(span.start + spans[at].start, span.start + spans[at].end)
        reason = before_reason(text, *spans[at], language)
        so = language.pattern(", (?:<and> )?<so>").search(text, *spans[at]) if "concludes" in cues else None
        turn = turn_in(text, spans[at], language) if len(found) > 1 else None
        for place, each in enumerate(own):
            role, own_cues = _role(text, each, spans[at], cues, ask, language)
            own_cues += ["opens_sentence"] * (place == 0) + ["closes_sentence"] * (place == len(own) - 1)
            own_cues += ["headline"] * (at == 0 and not text[: each.start].strip("*\n") and _ends_a_line(text, each))
            own_cues += ["ends_sentence"] * (spans[at].end - each.end < 3)
            own_cues += ["before_so"] * bool(so and each.end <= so.start())
            own_cues += [f"{'before' if each.start < turn.end() else 'after'}_{turn.lastgroup}"] if turn else []
            own_cues += ["in_reason"] * (each.start > reason > own[0].start)
            start, end = span.start + each.start, span.start + each.end
            claims.append(Claim(body, start, end, each.value, role, sentence, own_cues, _key(each.value), manner))
    if len(claims) > 1:
        _withdraw(claims, has_second_thought(text, 0, len(text)))
        own_spans = [spans[at] for at, own in members.items() for _ in own]
        fits, sums = of_fit(text, found, own_spans, ask, language), of_arithmetic([each.value for each in found])
        sorts = sorts_in(ask.sentence)
        for claim, fit, arithmetic in zip(claims, fits, sums, strict=True):
            claim.cues += fit + arithmetic + of_sort(claim.value, sorts)
            if "set_beside" in claim.cues and "fits_alone" in fit:  # "9 faults, compared with 7 for LRU"
                claim.role = "asserted"
    _add_standing(claims)
    return claims


def _ends_a_line(text: str, found: Found) -> bool:
    return text[found.end : found.end + 5].lstrip("*.").startswith("\n\n")


def _sentence_cues(text: str, span: Span, language: Language) -> list[str]:
    sentence = text[span.start : span.end]
    lowered = set(re.findall(r"[^\W\d_]+", sentence.replace("May", "").lower()))  # the month is no hedge
    cues = {
        "concludes": language.pattern(_CONCLUDES).search(sentence),
        "unfinished": span.end == len(text) and len(text) > 150 and text[-1].isalpha(),
        "hedges": not lowered.isdisjoint(language.words("hedge")),
    }
    return [name for name, holds in cues.items() if holds]


def _role(
    text: str, found: Found, sentence: Span, cues: list[str], ask: Asked, language: Language
) -> tuple[Role, list[str]]:
    lead, value = text[max(sentence.start, found.start - _LEAD_CHARS) : found.start], found.value
    rest = text[found.start : min(sentence.end, found.start + 40)]
    before = _LEAD_WORD.findall(lead.lower())
    is_rough = bool(before) and before[-1] in language.words("roughly")
    *_, third, second, last = ["", "", "", *before[: len(before) - is_rough]]
    if last in ("a", "an", "just", "only"):
        second, last = third, second

    def follows(key: str) -> bool:
        return last in language.words(key) or f"{second} {last}" in language.words(key)

    figures = figures_in(value.sides[-1] if value.sides else value.text)
    is_given = bool(figures) and ask.figures.issuperset(figures)
    quantity = value.quantity
    is_period = value.ends and all(1000 <= end.value <= 2100 for end in value.ends) and value.text[-4:].isdecimal()
    sort = "date" if value.moment or value.year or is_period else "number" if quantity or value.ends else "formula"
    holds = {
        sort: True,
        f"{sort}_for_{ask.wants}": ask.wants,
        "given": is_given and len(value.sides) < 3,
        "stated": follows("states") or last in (":", "=", "≈", ">>"),
        "rough": is_rough and before[-1] != "exactly",
        "result": value.sides and (len(value.sides) > 2 or not re.search("[A-Za-z]", value.sides[0])),
        "named": value.sides,
        "unsolved": len(value.sides) == 2 and _UNSOLVED.search(value.sides[0]),
        "bold": lead.endswith("**") or text.startswith("**", found.end),
        "circumstance": follows("circumstance"),
        "bracketed": lead.count("(") - lead.count("\\(") > lead.count(")") - lead.count("\\)"),
        "in_words": not figures and sort == "number" and not (quantity and quantity.value > 20),
        "asked_unit": quantity
        and quantity.unit
        and singular(quantity.unit.split()[0].lower())[:4] in {s[:4] for s in ask.stems},
        f"directed_for_{ask.wants}": quantity and quantity.direction,
        "duration": quantity and quantity.unit.startswith(("min", "sec", "hour")),
        "changed": beside.may_be_changed(lead, text, found, ask.stems),
        "qualified": sort == "formula" and beside.is_qualified(lead, text, found.end, ask.stems),
        "denied": not ask.denies and beside.may_be_denied(lead, text, found, ask.stems, language),
        "has_day": value.moment and value.moment.day,
    }
    opening = _LEAD_WORD.findall(text[sentence.start : min(found.start, sentence.start + 20)].lower())[:1]
    words = {"before": before[-1:], "second_before": before[-2:-1], "opening": opening}
    words["after"] = _LEAD_WORD.findall(rest.lower())[:1]
    cues = [*cues, *(name for name, value in (holds | ask.beside(lead, rest)).items() if value)]
    cues += [f"{place}={word}" for place, each in words.items() for word in each]
    denial = second if last in ("be", "equal", "exactly", "in") else last
    is_negated = denial in ("not", "never", "cannot", "≠", "不") or denial.endswith(("n't", "n’t"))
    if is_negated or follows("instead") or beside.is_disowned(lead):
        return "negated", cues
    opens_a_line = text.endswith("\n", 0, found.start) or (not found.start and "\n2" in text)
    is_enumerator = opens_a_line and text.startswith((". ", ") "), found.end)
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
    if value.text.startswith("once") and not _COUNTS_TIMES.match(rest):
        return "aside", cues
    is_numbering = is_enumerator or (follows("numbered") and FORMS[last][1] not in ask.stems)
    if "signoff" in cues or is_numbering or (lead[-1:] == "-" and lead[-2:-1].isalpha() and last != "mid"):
        return "aside", cues
    pair = _TWO_WORDS.match(rest) if ask.wants == "count" else None
    if pair and is_counted(pair[0], ask.sentence.text):  # the three of "900 three-digit numbers"
        return "aside", cues
    is_code = is_in_a_program(text, found.start) and "#" not in lead
    if is_code or (sort == "formula" and beside.is_subject(lead, text, found)):
        return "aside", [*cues, "operand"]
    is_last_operand = _OPERATOR_BEFORE.search(lead[-4:]) and "=" in text[slice(*sentence)]
    if value.is_plain and (is_last_operand or _OPERATOR_AFTER.match(text, found.end)):
        return "aside", [*cues, "operand"]
    if last in ("than", "least", "most", "below", "under", "above", "over") and BOUND.search(lead):
        return "bounded", cues
    is_place = value.sides and _WHERE_REACHED.search(lead)
    if holds["denied"] or is_place:
        return "aside", cues
    if follows("compared") or text.startswith(" of which", found.end):
        return "aside", [*cues, "set_beside"]
    return "hedged" if "hedges" in cues else "asserted", cues


def _key(value: Value) -> object:
    return value.text if (size := size_of(value)) is None else float(f"{size:.3g}")


def _withdraw(claims: list[Claim], thinks_again: bool) -> None:
    """A value whose last mention discards it, or is taken back, is no answer where it was first found, either."""
    last = {claim.key: claim for claim in claims}
    for claim in claims:
        final = last[claim.key]
        is_discarded = "denied" in final.cues and _DISCARDS.search(final.said)
        if claim.role == "asserted" and (is_discarded or (thinks_again and is_withdrawn(final.body, final.end))):
            claim.role = "aside"


def _add_standing(claims: list[Claim]) -> None:
    """Cues from the other claims."""
    keys = [claim.key for claim in claims]
    results = [key for key, claim in zip(keys, claims, strict=True) if "result" in claim.cues]
    new = [key for key, claim in zip(keys, claims, strict=True) if "given" not in claim.cues] or keys
    for key, claim in zip(keys, claims, strict=True):
        holds = {"repeated": keys.count(key) > 1, "last_result": results[-1:] == [key], "is_result": key in results}
        holds |= {"first_new": new[0] == key, "last_new": new[-1] == key, claim.role: True}
        claim.cues += [name for name, value in holds.items() if value]


def cues_for(claim: Claim, kind: str) -> list[str]:
    """A formula is seldom the answer where a number is wanted, and mostly where a formula is."""
    return [*claim.cues, claim.manner, *["formula_for_math"] * (kind == "math" and "formula" in claim.cues)]


def ranked(claims: Sequence[Claim], kind: str = "") -> list[Claim]:
    """Those that may be the answer, likeliest first, each with the share of all that give its value."""
    live = [claim for claim in claims if claim.role not in ("negated", "aside")]
    if len(live) < 2:
        return [replace(claim, share=1.0) for claim in live]
    scores = [odds(SALIENCE, cues_for(claim, kind)) for claim in live]
    total, pooled = sum(scores), dict.fromkeys([claim.key for claim in live], 0.0)
    for claim, score in zip(live, scores, strict=True):
        pooled[claim.key] += score / total
    shared = [replace(claim, share=pooled[claim.key]) for claim in live]
    order = sorted(range(len(live)), key=lambda at: (-shared[at].share, -scores[at], -at))
    return [shared[at] for at in order]
