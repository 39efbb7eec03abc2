"""Unified diffs. Models often miscount a hunk's lines, so a hunk is read by its lines and its counts only checked."""

import re
from ast import literal_eval
from dataclasses import dataclass, field

_HUNK = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+\d{1,9}(?:,(\d{1,9}))? @@ ?(.*)")
# Git puts a/ and b/ before the names, or with diff.mnemonicPrefix a letter for what each side is.
_PREFIX = re.compile(r"[abciow12]/")
_GIT_HEADER = re.compile(rf'diff --git (.+?) ("?{_PREFIX.pattern}.+|\S+)$')
_QUOTED = re.compile(r'"(?:[^"\\\0\r]|\\[0-3][0-7]{2}|\\[abtnvfr"\\])*"')
_METADATA = ("new file mode", "deleted file mode", "old mode", "new mode", "rename from", "copy from")
_BINARY = ("Binary files", "GIT binary patch")
_USUAL_PREFIXES = ("a/", "b/")
NO_FILE = "/dev/null"
STARTS = re.compile(r"^(?:diff --git |--- .*\n\+\+\+ |@@ -\d)", re.MULTILINE)


@dataclass(slots=True)
class Hunk:
    start: int
    """The number of its first line in the file before the patch."""
    heading: str
    lines: list[tuple[str, str]]
    """Each line's sign (" ", "-" or "+") and text."""
    miscounted: bool = False

    def side(self, sign: str) -> list[str]:
        """The lines before ("-") or after ("+")."""
        return [text for own, text in self.lines if own in (" ", sign)]

    def changed(self, sign: str) -> list[str]:
        return [text for own, text in self.lines if own == sign]

    def changed_at(self) -> list[tuple[int, str, str]]:
        """The changed lines, each with the number of the old line that it is, or that it goes before."""
        number, found = self.start, []
        for sign, text in self.lines:
            if sign != " ":
                found.append((number, sign, text))
            number += sign != "+"
        return found


@dataclass(slots=True)
class FileDiff:
    source: str
    target: str
    hunks: list[Hunk] = field(default_factory=list)
    metadata: list[str] = field(default_factory=list)
    """Changes that are not lines: modes, renames and binary content."""

    @property
    def path(self) -> str:
        return self.source if self.target == NO_FILE else self.target


Patch = dict[str, FileDiff]


def parse(text: str) -> Patch:
    """The changes to each file. Raises ValueError with a short cause."""
    lines = text.replace("\r\n", "\n").rstrip("\n").split("\n")
    files: list[FileDiff] = []
    at, blob, awaits_names = 0, "", False
    prefixes = _USUAL_PREFIXES
    while at < len(lines):
        line, at = lines[at], at + 1
        if header := _GIT_HEADER.match(line[:2_000]):
            prefixes = _prefixes(names := (_unquoted(header[1]), _unquoted(header[2])))
            files.append(_file(names, prefixes, []))
            awaits_names = True
        elif _names_files(lines, at - 1):
            metadata = files.pop().metadata if awaits_names else []
            names = _name(line), _name(lines[at])
            files.append(_file(names, prefixes if awaits_names else _prefixes(names), metadata))
            at, awaits_names = at + 1, False
        elif line.startswith("@@"):
            if not files:
                raise ValueError(f"the hunk on line {at} has no --- and +++ lines to name its file")
            hunk, at = _hunk(lines, at - 1)
            files[-1].hunks.append(hunk)
            awaits_names = False
        elif line.startswith("index "):
            blob = line.rpartition("..")[2][:7]
        elif awaits_names and line.startswith(_METADATA + _BINARY):
            files[-1].metadata.append(f"binary {blob}" if line.startswith(_BINARY) else _unquoted(line))
    return _by_path(files)


def _by_path(files: list[FileDiff]) -> Patch:
    patch: Patch = {}
    for file in files:
        if not file.hunks and not file.metadata:
            raise ValueError(f"no hunk follows the header of {file.path[:100]}")
        if patch.setdefault(file.path, file) is not file:
            patch[file.path].hunks += file.hunks
    if not patch:
        raise ValueError("it names no file")
    return patch


def _names_files(lines: list[str], at: int) -> bool:
    return lines[at].startswith("--- ") and at + 1 < len(lines) and lines[at + 1].startswith("+++ ")


def _name(line: str) -> str:
    return _unquoted(line[4:].partition("\t")[0].strip())


def _unquoted(text: str) -> str:
    """Unless core.quotepath is off, git writes a name beyond ASCII in quotes, with its bytes in octal."""

    def name(found: re.Match[str]) -> str:
        one_byte_each: str = literal_eval(found[0].encode(errors="replace").decode("latin-1"))
        return one_byte_each.encode("latin-1").decode(errors="replace")

    return _QUOTED.sub(name, text[:2_000]).strip('"')


def _prefixes(names: tuple[str, str]) -> tuple[str, str]:
    """Where both sides start alike, that is a folder."""
    source, target = (name[:2] for name in names)
    return (source, target) if source != target and all(map(_PREFIX.match, names)) else _USUAL_PREFIXES


def _file(names: tuple[str, str], prefixes: tuple[str, str], metadata: list[str]) -> FileDiff:
    source, target = (name.removeprefix(own).removeprefix("./") for name, own in zip(names, prefixes, strict=True))
    return FileDiff(source, target, [], metadata)


def _hunk(lines: list[str], at: int) -> tuple[Hunk, int]:
    header = _HUNK.fullmatch(lines[at])
    if header is None:
        raise ValueError(f"line {at + 1} is not a hunk header such as @@ -12,3 +12,4 @@")
    old, new = int(header[2] or 1), int(header[3] or 1)
    # A hunk with no old lines names the line that it comes after.
    hunk = Hunk(int(header[1]) + (old == 0), header[4], [])
    first = at = at + 1
    while at < len(lines) and lines[at][:1] in ("", " ", "-", "+", "\\"):
        line, is_complete = lines[at], old == new == 0
        opens_file = _names_files(lines, at) and (is_complete or "".join(lines[at + 2 : at + 3]).startswith("@@"))
        if opens_file or (is_complete and (not line.strip() or line == "-- ") and not _goes_on(lines, at)):
            break
        if (sign := line[:1] or " ") != "\\":
            hunk.lines.append((sign, line[1:]))
            old, new = old - (sign != "+"), new - (sign != "-")
        at += 1
    if not any(sign != " " for sign, _ in hunk.lines):
        raise ValueError(f"the hunk on line {first} changes no line")
    # Stripping a response drops the blank lines of context at its very end.
    hunk.miscounted = (old, new) != (0, 0) and not (old == new and 0 < old <= 2 and at == len(lines))
    return hunk, at


def _goes_on(lines: list[str], at: int) -> bool:
    """Whether changed lines follow the blank ones. A list in the prose after a diff starts with "- " and a word."""
    following = next((index for index in range(at + 1, len(lines)) if lines[index].strip()), None)
    if following is None or lines[at] == "-- " or _names_files(lines, following):
        return False
    return lines[following][0] in "+- " and not re.match(r"- [\w`*]", lines[following])
