"""The ways in which one reference can be read. Each family gives the readings that fit it, under their names."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from answermatch.errors import InputError

TEXT = "text"
"""As it is written."""
Readings = dict[str, Any]
Fields = Mapping[str, Any]
Chosen = Mapping[str, tuple[str, ...]]
"""The reading for each of FAMILIES. Two mean that the file leaves it open."""

_AMOUNT = re.compile(r"([-+−$€£]*\s?)(\d[\d.,\s]*\d)(\s?[%€$£a-zA-Z]{0,4})")
_WITH_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[.\s]\d{3})+)(?:,\d+)?")
_WITH_POINT = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[,\s]\d{3})+)(?:\.\d+)?")
_NEGATIVE = re.compile(r"\(([$€£]?\d+(?:[.,]\d{3})*(?:\.\d+|(?<=\.\d{3}),\d+)?%?)\)|(\d[\d.,]*)-")


def _places(text: str, choices: Any) -> list[int]:
    return [place for place, choice in enumerate(choices) if str(choice).strip().removesuffix(".0") == text]


def in_order(choices: Mapping[Any, Any]) -> list[Any]:
    """The keys of options that are given by their labels. 10 comes after 9, and AA after Z."""
    are_serial = all(str(key).isdecimal() or (str(key).isupper() and len(str(key)) < 3) for key in choices)
    return sorted(choices, key=lambda key: (are_serial * len(str(key)), str(key)))


def labelled_letter(label: object, choices: Mapping[Any, Any]) -> str | None:
    """Of the option that has this label. ARC's are letters in some rows, and digits in others."""
    labels = choices.get("label") if "text" in choices else in_order(choices)
    places = _places(str(label), labels) if isinstance(labels, Iterable) else []
    return chr(ord("A") + places[0]) if places and places[0] < 26 else None


def _numbered(text: str, fields: Fields) -> Readings:
    """An option's index, as an int from 0, or its text. Where the options have labels, a number is a label."""
    choices, text = fields.get("choices"), text.removesuffix(".0")
    number = int(text) if text.isdecimal() and len(text) < 3 else -1
    if isinstance(choices, Mapping):
        return {"index0": letter} if number >= 0 and (letter := labelled_letter(text, choices)) else {}
    if not isinstance(choices, list | tuple) or (len(text) == 1 and text.isupper()):
        return {}
    found: Readings = {f"index{first}": number - first for first in (0, 1) if 0 <= number - first < len(choices)}
    return found | ({TEXT: number if number in places else text} if (places := _places(text, choices)) else {})


def _lettered(text: str, fields: Fields) -> Readings:
    """C may be the third option, or carbon."""
    if not isinstance(choices := fields.get("choices"), list | tuple):
        return {}
    found: Readings = {"letter": text} if len(text) == 1 and 0 <= ord(text) - 65 < len(choices) else {}
    places = _places(text, choices)
    return found | ({TEXT: places[0] if found and ord(text) - 65 not in places else text} if places else {})


def _signed(text: str, fields: Fields) -> Readings:
    if negative := _NEGATIVE.fullmatch(text):
        return {"accounting": f"-{negative[1] or negative[2]}", TEXT: text}
    return {TEXT: text} if re.match(r"[-−]\d|\(-?\d+,", text) else {}


def _grouped(text: str, fields: Fields) -> Readings:
    found: Readings = {}
    if ("," in text or "." in text) and (amount := _AMOUNT.fullmatch(text)):
        found = {TEXT: text} if _WITH_POINT.fullmatch(amount[2]) else {}
        if _WITH_COMMA.fullmatch(amount[2]):
            found["decimal-comma"] = amount[1] + re.sub(r"[.\s]", "", amount[2]).replace(",", ".") + amount[3]
    # Among formulas and lists, 2,5 is a list too.
    return found or ({TEXT: text} if "\\" in text or re.search(r"\d, -?\d|\d,\d+,\d", text) else {})


def _dated(text: str, fields: Fields) -> Readings:
    found: Readings = {}
    if parts := re.fullmatch(r"(\d\d?)([/.-])(\d\d?)\2(\d{4})", text):
        for name, month, day in (("day-first", 3, 1), ("month-first", 1, 3)):
            with suppress(ValueError):
                found[name] = str(datetime.date(int(parts[4]), int(parts[month]), int(parts[day])))
    return found | {TEXT: text} if len(found) > 1 else dict.fromkeys(found, text)


def _serial(text: str, fields: Fields) -> Readings:
    """A spreadsheet counts days from 1900. Only the answers can show that a column of such numbers is one of dates."""
    if not text.isdecimal() or len(text) != 5:
        return {TEXT: text} if text[:1].isdigit() else {}
    date = datetime.date(1899, 12, 30) + datetime.timedelta(int(text))
    said = str(fields.get("response") or fields.get("candidates"))
    is_said = str(date.year) in said and text not in said and str(date.year) in re.findall(r"\d+", said)
    return {"date-serial": str(date)} | ({} if is_said else {TEXT: text})


# Each reading's head start, in rows. Two that end level leave the file open.
FAMILIES: dict[str, tuple[Callable[[str, Fields], Readings], dict[str, float]]] = {
    "number": (_numbered, {"index0": 0, TEXT: 0, "index1": -1.5}),
    "letter": (_lettered, {"letter": 0.5, TEXT: 0}),
    "sign": (_signed, {"accounting": 0, TEXT: 0}),
    "mark": (_grouped, {TEXT: 0.5, "decimal-comma": 0}),
    "date": (_dated, {TEXT: 0.5, "day-first": 0, "month-first": 0}),
    "serial": (_serial, {TEXT: 0.5, "date-serial": 0}),
}
OF_OPTIONS = ("number", "letter")
OF_SHEETS = ("sign", "mark", "serial")
"""What only a spreadsheet does to a value."""
SURVEYED = ("reference", "choices", "response", "candidates", "kind")
_NAMES = dict.fromkeys(name for _, starts in FAMILIES.values() for name in starts)


def stated(notation: str | None) -> dict[str, tuple[str, ...]]:
    """From names with commas between. "text" settles every family that no other name does."""
    names = sorted(re.findall(r"[^,\s]+", notation or ""), key=TEXT.__ne__)
    if unknown := [name for name in names if name not in _NAMES]:
        raise InputError(f"--reference-as {unknown[0]}: use one of {', '.join(_NAMES)}")
    return {family: (name,) for family, (_, own) in FAMILIES.items() for name in names if name in own}


def readings(family: str, value: Any, fields: Fields) -> Readings:
    is_short = type(value) is not bool and isinstance(value, str | int | float) and len(text := str(value)) < 200
    if family not in OF_OPTIONS and fields.get("kind") not in (None, "", "auto", "number", "math", "date"):
        return {}
    return FAMILIES[family][0](text.strip(), fields) if is_short else {}


def read(value: Any, fields: Fields, chosen: Chosen) -> tuple[Any, list[str]]:
    """The value, and the notations that it depends on. Raises ValueError where the file leaves it open."""
    if type(value) is list and "number" in chosen:
        parts = [read(part, fields, {"number": chosen["number"]}) for part in value]
        return [part for part, _ in parts], [name for _, names in parts for name in names][:1]
    used: list[str] = []
    for family in filter(chosen.__contains__, FAMILIES):
        found = readings(family, value, fields)
        fitting = {found[name]: name for name in chosen[family] if name in found}
        if len(fitting) > 1 or (chosen[family] == ("index1",) and not fitting and "index0" in found):
            flags = " or ".join(f"--reference-as {name}" for name in found)
            raise ValueError(f"the file does not show how to read the reference {value!r}; give {flags}")
        for reading, name in fitting.items():
            is_as_given = type(value) is int and reading == value
            if not is_as_given and (reading != str(value).strip() or (family == "number" and len(found) > 1)):
                value, used = reading, [*used, name]
    return value, used
