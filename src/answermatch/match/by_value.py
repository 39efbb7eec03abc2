"""A reading against a reference that is one value."""

import re
from collections.abc import Sequence

from answermatch.extract.beside import has_denial
from answermatch.extract.commitment import Commitment
from answermatch.extract.hedges import like_values
from answermatch.extract.reader import Reading
from answermatch.match.among_claims import DOUBTS, each_claim, in_its_direction, quietly, unproved_difference
from answermatch.match.around_value import in_its_surroundings
from answermatch.match.base import Compared
from answermatch.match.estimate.values import of_claims, of_finding, of_gap
from answermatch.match.references import Target
from answermatch.records import Answer
from answermatch.values import units
from answermatch.values.aligning import under_label
from answermatch.values.compare import compare_values, is_name
from answermatch.values.figures import left_over
from answermatch.values.finding import DIFFERENT, GRANTED, PARTLY, SAME, UNKNOWN, Finding, Terms, best, unsure
from answermatch.values.formulas import UNREAD, as_described, compact, is_asked
from answermatch.values.language import ENGLISH
from answermatch.values.markup import INEQUALITY
from answermatch.values.parts import Part, split
from answermatch.values.value import Value, has_prose, parse

_NAMED_BY_A_COLON = re.compile(
    r"((?:^|, )(?:(?!pi)[^\W\dπ]{1,2}|\\(?!pi)[a-zA-Z]+|[A-Z]{2} ?\d{2,4})(?:_\{?\w+\}?)?(?:\(\w\))?): "
)
_UNKNOWN = re.compile(r"(?<![\\a-z])[a-z]")
_ARTICLE = re.compile(r"\ba [a-z]{3}")
_DECIMAL = re.compile(r"-?\d+\.\d+")


def by_value(reading: Reading, found: Commitment, target: Target, terms: Terms) -> Compared:
    """Raises LimitError."""
    answer, value = found.answer, found.value or parse(found.answer.text, terms.language)
    finding = as_one_value(answer, value, target.value, terms)
    if found.claims and finding.level < SAME and not target.value.is_plain:
        stated = reading.commitment("text").answer
        if (described := as_described(stated.text, target.value.text, terms)) and described.level > finding.level:
            return Compared(described, "math", stated, of_finding(described, (), stated))
    may_be_several = found.claims or len(value.sides) > 2 or not finding.sure
    if may_be_several and (rival := _listed_rival(reading, target.value, terms)):
        finding = unsure(UNKNOWN, "listed_rival", f"the answer lists {rival.text[:40]} beside the reference's value")
        return Compared(finding, "estimate", reading.commitment("text").answer, of_finding(finding, (), answer))
    finding = in_its_surroundings(finding, reading, found, value, target.value, terms)
    if finding.level and (label := _words_beside(target)):
        said = found.claims[0].said if found.claims else answer.text
        finding = under_label(finding, said, label, terms)
    if finding.level and found.claims:
        finding = in_its_direction(finding, found.claims[0], target.value)
    by = "number" if value.is_plain and target.value.is_plain else "math"
    by = "date" if target.value.moment or value.moment else by
    is_named_alike = value.sides and [*map(compact, value.sides[:1])] == [*map(compact, target.value.sides[:1])]
    doubts = (*(doubt for doubt in found.doubts if not (is_named_alike and doubt == "another_thing")), *reading.doubts)
    if finding.sure and not doubts and (not found.claims or (finding.level == SAME and not found.rivals)):
        return Compared(finding, by, answer)
    others = each_claim(found.claims[1:], target.value, terms)
    signals = of_finding(finding, doubts, answer) | of_claims(found, finding, others, target.value)
    signals |= of_gap(value, target.value)
    if finding.level == DIFFERENT:
        compared = others + each_claim(found.asides, target.value, terms)
        finding = unproved_difference(reading, found, target.value, compared, signals, terms) or finding
        signals |= {f"doubt_{doubt}": 1.0 for doubt in finding.doubts}
    elif finding.level == SAME:
        reason = DOUBTS[doubts[0]] if doubts else f"the response also states {found.rivals[0].value.text[:40]}"
        finding = unsure(GRANTED, "rival", f"{answer.text[:40]} matches, but {reason}")
    return Compared(finding, by, answer, signals)


def _listed_rival(reading: Reading, wanted: Value, terms: Terms) -> Value | None:
    """A mere list of like values settles on none of them."""
    statement = next(reading.statements(), None)
    listed = like_values(statement.text if statement else reading.body, terms.language)
    others = [each for each in listed if quietly(each, wanted.result, terms).level < GRANTED]
    return others[0] if 0 < len(others) < len(listed) else None


def _words_beside(target: Target) -> str:
    """What a reference says of its figure: before it, or in a phrase after it."""
    wanted = target.value
    if len(target.parts) == 1 and target.parts[0].value is wanted:
        label = target.parts[0].label
        is_equation = wanted.sides[:1] == (label,) and _UNKNOWN.search(label) and not is_name(label)
        return "" if is_equation and not has_prose(label) else label
    words = left_over(wanted) if wanted.is_plain and wanted.quantity and wanted.text.count(" ") > 2 else []
    return " ".join(words) if len(words) > 2 else ""


def as_one_value(answer: Answer, value: Value, wanted: Value, terms: Terms) -> Finding:
    finding = compare_values(value, wanted, terms)
    language = terms.language
    if language is not ENGLISH and has_denial(value.text, language) and not has_denial(wanted.text, language):
        return finding.at_most(UNKNOWN, "words", "the answer has a negation")
    if finding.level and wanted.text == "a" and _ARTICLE.search(value.text):
        return unsure(UNKNOWN, "changed", 'the answer has "a" only as an article')
    if value.text.endswith("!") and not (answer.rule == "boxed" or _ends_math(answer)):
        exclaimed = compare_values(rest := parse(value.text.rstrip("!")), wanted, terms)
        if not rest.is_plain or (rest.text.isdigit() and answer.rule in ("bare", "tag")):
            return best(finding, exclaimed.at_most(GRANTED, "product", "equal if ! only exclaims"))
        return best(exclaimed, finding.at_most(GRANTED, "product", "equal if ! is a factorial"))
    if (
        finding.level == DIFFERENT
        and not value.is_plain
        and has_prose(value.text)
        and not re.search(r"[\d\\]", value.text)
    ):
        return UNREAD  # words that parse as a product of letters prove nothing
    if answer.suffix and value.quantity and not (value.quantity.unit or value.quantity.notation):
        # A word after a box need not be its unit, but a scale or a unit that converts is.
        full = parse(f"{answer.text} {answer.suffix}", terms.language)
        if full.quantity:
            with_suffix = compare_values(full, wanted, terms)
            if "10^" in answer.suffix:
                finding = finding.at_most(GRANTED, "bare_digits", "equal without the power of ten after the box")
            own, meant = full.quantity.unit, wanted.quantity.unit if wanted.quantity else ""
            # The words after a box often go on to say what it is per, which a reference may leave to the question.
            is_measured = meant and (with_suffix.sure or (units.meaning(own) and " per " not in f"{own} {meant}"))
            return (
                with_suffix
                if full.quantity.notation not in ("", "percent") or is_measured
                else best(finding, with_suffix)
            )
    parts = split(value.text, terms.language) if finding.level < GRANTED and not value.is_plain else ()
    if parts and ":" in value.text and ":" not in (text := _without_colons(value.text)) + wanted.text:
        named = as_one_value(answer, parse(text, language), wanted, terms)
        return named if wanted.quantity else named.at_most(GRANTED, "other_name", "equal unless the colon is a ratio's")
    return _by_one_part(finding, parts, wanted, terms) if len(parts) > 1 else finding


def _without_colons(text: str) -> str:
    """A symbol and a colon name a value, as in "x: 5", or an equation, as in "L: y = 2x"."""
    return _NAMED_BY_A_COLON.sub("" if re.search(f"=|{INEQUALITY}", text) else r"\1 = ", text)


def _by_one_part(finding: Finding, parts: Sequence[Part], wanted: Value, terms: Terms) -> Finding:
    """Of an answer in several parts, the reference may be only one."""
    if parts[-1].number and compare_values(parts[-1].value, wanted, terms).level >= GRANTED:
        return unsure(GRANTED, "last_part", "the last of the answer's lettered parts matches")
    asked = [part for part in parts if part.label and is_asked(part.label, terms)]
    are_its_values = all(is_algebraic(part) and (part in asked or not part.label) for part in parts)
    if (
        len(asked) == 1
        and not are_its_values
        and compare_values(asked[0].value.result, wanted.result, terms).level >= GRANTED
    ):
        return unsure(GRANTED, "last_part", f"the answer's {asked[0].label[:30]}, which is asked for, matches")
    if finding.level < PARTLY and wanted.quantity:
        levels = [compare_values(part.value, wanted, terms).level for part in parts]
        is_list = all(is_algebraic(part) or _DECIMAL.fullmatch(part.label + part.value.text) for part in parts)
        if max(levels) >= GRANTED and (min(levels) == SAME or not is_list or parts[0].number):
            return unsure(
                GRANTED if levels[0] >= GRANTED else PARTLY, "extra_part", "one of the answer's parts matches"
            )
    return finding


def _ends_math(answer: Answer) -> bool:
    after = answer.body[answer.span[1] : answer.span[1] + 4] if answer.span else ""
    return after.lstrip().startswith(("$", "\\)", "\\]"))


def is_algebraic(part: Part) -> bool:
    quantity = part.value.quantity
    is_measured = quantity and ((quantity.unit and quantity.letter != "joined") or quantity.notation or quantity.step)
    is_worded = has_prose(part.label) or (" " in part.label and not re.search(r"[-+,]|^\d", part.label))
    return part.is_whole and not (part.number or is_measured or part.is_words or part.value.moment or is_worded)
