"""Two patches laid over the lines of the file that they show between them, with no need of the file itself."""

import re
from dataclasses import replace

from answermatch.match.code import fragments, tokens
from answermatch.match.code.diff import FileDiff, Hunk

_DEFINITION = re.compile(r"\s*+(?:(?:async|export|pub|static) )*(def|class|function|fn|func)\s+(?:\([^()]*\)\s*)?(\w+)")
_HEADING_NAME = re.compile(r"(\w+)\s*\(")
_NEAR = 3
_MAX_PLACES = 50


class Overlay:
    """The two patches of one file. The response's hunks move to where their context puts them."""

    def __init__(self, reference: FileDiff | None, response: FileDiff | None, path: str) -> None:
        self.language = tokens.of_file(path.rpartition("/")[2])
        self.known: dict[int, str] = {}
        self.headings: dict[int, str] = {}
        self.reference = list(reference.hunks) if reference else []
        self.is_consistent = self._learn_all(self.reference)
        places: dict[str, list[int]] = {}
        for number, text in self.known.items():
            places.setdefault(text.rstrip(), []).append(number)
        self.response = [self._placed(hunk, places) for hunk in response.hunks] if response else []
        self.is_consistent &= self._learn_all(self.response)

    def _learn_all(self, hunks: list[Hunk]) -> bool:
        return sum(map(self._learn, hunks)) == len(hunks)

    def _learn(self, hunk: Hunk) -> bool:
        if self._agreement(hunk, hunk.start) is None:
            return False
        for number, text in enumerate(hunk.side("-"), hunk.start):
            self.known.setdefault(number, text)
        if _defined(hunk.heading)[0] not in ("", "class") or hunk.start not in self.headings:
            self.headings[hunk.start] = hunk.heading
        return True

    def _agreement(self, hunk: Hunk, start: int) -> int | None:
        """How many known lines of code the hunk repeats if it starts here, or None if it contradicts one."""
        count = 0
        for number, text in enumerate(hunk.side("-"), start):
            if number in self.known:
                if self.known[number].rstrip() != text.rstrip():
                    return None
                count += bool(text.strip())
        return count

    def _placed(self, hunk: Hunk, places: dict[str, list[int]]) -> Hunk:
        if self._agreement(hunk, hunk.start):
            return hunk
        code = [(offset, text.rstrip()) for offset, text in enumerate(hunk.side("-")) if text.strip()]
        starts = {
            number - offset for offset, text in code[:_MAX_PLACES] for number in places.get(text, ())[:_MAX_PLACES]
        }
        # Every line of the shorter context must agree, or look-alike code elsewhere would pass for the same place.
        fitting = [start for start in sorted(starts)[: 4 * _MAX_PLACES] if self._fits(hunk, start, len(code))]
        return replace(hunk, start=fitting[0]) if len(fitting) == 1 else hunk

    def _fits(self, hunk: Hunk, start: int, size: int) -> bool:
        end = start + len(hunk.side("-"))
        met = [other for other in self.reference if other.start < end and start < other.start + len(other.side("-"))]
        (kind, name), others = _defined(hunk.heading), [_defined(other.heading) for other in met[:1]]
        if any(kind == other_kind and name != other_name for other_kind, other_name in others):
            return False
        shorter = min([size, *(sum(bool(text.strip()) for text in other.side("-")) for other in met)])
        has_context = any(sign == " " and text.strip() for sign, text in hunk.lines)
        return has_context and (self._agreement(hunk, start) or 0) >= max(shorter - 1, 2)

    def is_same_edit(self, *, normalise: bool = True) -> bool:
        if not self.is_consistent:
            return False
        ours, theirs = self._patched(self.response), self._patched(self.reference)
        for start in ours.keys() | theirs.keys():
            left, right = ours.get(start, ""), theirs.get(start, "")
            if left != right and not (normalise and self._normal(left) == self._normal(right)):
                return False
        return True

    def _normal(self, text: str) -> list[str]:
        return fragments.normal_form(text, self.language)

    def _patched(self, hunks: list[Hunk]) -> dict[int, str]:
        """Each unbroken stretch of known lines after the change, under its first line's number."""
        removed: set[int] = set()
        added: dict[int, list[str]] = {}
        for number, sign, text in (change for hunk in hunks for change in hunk.changed_at()):
            if sign == "-":
                removed.add(number)
            else:
                added.setdefault(number, []).append(text)
        stretches: dict[int, list[str]] = {}
        lines: list[str] = []
        for number in sorted(self.known.keys() | added.keys()):
            if number - 1 not in self.known:
                lines = stretches[number] = []
            lines += added.get(number, ())
            if number in self.known and number not in removed:
                lines.append(self.known[number])
        return {start: "\n".join(lines) for start, lines in stretches.items()}

    def functions(self, hunks: list[Hunk]) -> set[str]:
        """The functions, or else classes, around the changed lines, as far as the diffs show them."""
        names: set[str] = set()
        for hunk in hunks:
            own: dict[str, tuple[int, int]] = {}
            seen: set[tuple[int, int]] = set()
            for number, sign, text in hunk.changed_at():
                indent = _indent(text)
                if not text.strip() or text.lstrip().startswith(("#", "@", ")")):
                    continue
                if sign in own and indent > own[sign][1] and (sign == "-" or number == own[sign][0]):
                    continue  # within a definition that the hunk itself adds or removes
                if name := _defined(text)[1]:
                    own[sign] = number, indent
                    names.add(name)
                elif (number, indent) not in seen:
                    seen.add((number, indent))
                    names.add(self._enclosing(number, indent) or "<module>")
        return names

    def _enclosing(self, number: int, indent: int) -> str:
        heading = ""
        for _ in range(500):
            if indent == 0 and self.language == tokens.PYTHON:
                return ""
            if _defined(heading)[0] in ("", "class"):
                heading = self.headings.get(number, heading)
            number -= 1
            if number not in self.known:
                break
            text = self.known[number]
            if text.strip() and _indent(text) < indent and not text.lstrip().startswith((")", "#")):
                if name := _defined(text)[1]:
                    return name
                indent = _indent(text)
        return _defined(heading)[1] or "".join(_HEADING_NAME.findall(heading[:200])[:1])

    def places_met(self) -> tuple[int, int]:
        """How many of the reference's hunks have a change of the response beside theirs, and how many there are."""
        touched = {number for hunk in self.response for number, _, _ in hunk.changed_at()}
        near = {number + step for number in touched for step in range(-_NEAR, _NEAR + 1)}
        met = sum(any(number in near for number, _, _ in hunk.changed_at()) for hunk in self.reference)
        return met, len(self.reference)


def _defined(text: str) -> tuple[str, str]:
    found = _DEFINITION.match(text)
    return (found[1], found[2]) if found else ("", "")


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
