"""A patch applied, in memory, to the files that it was written for."""

import ast
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from answermatch.match.code import complexity, fragments, python_code, tokens
from answermatch.match.code.diff import NO_FILE, FileDiff, Hunk, Patch
from answermatch.match.code.outcome import MAX_SOURCE_CHARS
from answermatch.match.structured import python_syntax
from answermatch.records import Item


@dataclass(frozen=True, slots=True)
class Version:
    """One file's text, with its syntax tree if it is Python that parses."""

    text: str
    language: str
    tree: ast.Module | None
    problem: str | None

    @classmethod
    def of(cls, text: str, path: str) -> "Version":
        language = tokens.of_file(path.rpartition("/")[2])
        try:
            return cls(text, language, python_syntax.parse(text) if language == tokens.PYTHON else None, None)
        except ValueError as cause:
            return cls(text, language, None, f"{path} does not parse: {cause}")

    def is_same(self, other: "Version") -> bool:
        if self.text == other.text:
            return True
        if self.tree and other.tree:
            return python_code.normal_form(self.tree) == python_code.normal_form(other.tree)
        return fragments.normal_form(self.text, self.language) == fragments.normal_form(other.text, self.language)


Applied = dict[str, tuple[Version, Version]]
"""Each touched file before and after."""


def base_folder(repo: str, item: Item) -> Path:
    """Rows that start from different commits each have a folder inside the repo, named by their item or id."""
    root = Path(repo).resolve()
    names = (str(name) for key in ("item", "instance_id", "id") if (name := (item.row or {}).get(key)) is not None)
    return next((folder for name in names if (folder := _inside(root, name)) and os.path.isdir(folder)), root)


def _inside(root: Path, name: str) -> Path | None:
    """A diff's paths come from a model, and must not lead out of the folder."""
    try:
        path = (root / name).resolve()
    except (OSError, ValueError, RuntimeError):
        return None
    return path if path.is_relative_to(root) else None


def apply(patch: Patch, folder: Path) -> Applied:
    """Raises ValueError if the patch does not fit the files, and OSError if one cannot be read."""
    applied = {}
    for path, file in patch.items():
        before = _read(file, folder)
        after = "\n".join(_patched(before.split("\n") if before else [], file))
        applied[path] = Version.of(before, path), Version.of(after, path)
    return applied


def _read(file: FileDiff, folder: Path) -> str:
    path = _inside(folder, file.path if file.source == NO_FILE else file.source)
    if path is not None and (file.source == NO_FILE or not file.hunks):
        return ""
    if path is None or not os.path.isfile(path):
        raise FileNotFoundError(f"{file.source if path else file.path} is not among the base files")
    if path.stat().st_size > 10 * MAX_SOURCE_CHARS:
        raise OSError(f"{file.source} is too large to be read")
    return path.read_text("utf-8-sig", errors="replace").removesuffix("\n")


def _patched(lines: list[str], file: FileDiff) -> list[str]:
    stripped = [line.rstrip() for line in lines]
    result: list[str] = []
    done = 0
    for at, hunk in sorted(((_position(hunk, stripped, file.path), hunk) for hunk in file.hunks), key=lambda p: p[0]):
        for number, sign, text in hunk.changed_at():
            index = number - hunk.start + at
            if index < done:
                raise ValueError(f"two hunks change the same lines of {file.path}")
            result += lines[done:index] + [text] * (sign == "+")
            done = index + (sign == "-")
    return result + lines[done:]


def _position(hunk: Hunk, lines: list[str], path: str) -> int:
    """The nearest place where the hunk's old lines stand, as git finds it."""
    old = [text.rstrip() for text in hunk.side("-")]
    if not old:
        return min(max(hunk.start - 1, 0), len(lines))
    places = [at for at, line in enumerate(lines) if line == old[0] and lines[at : at + len(old)] == old]
    if not places:
        raise ValueError(f"the hunk at line {hunk.start} does not fit {path}")
    return min(places, key=lambda at: abs(at + 1 - hunk.start))


def is_same_result(left: Applied, right: Applied) -> bool:
    for path in left.keys() | right.keys():
        base = (left.get(path) or right[path])[0]
        if not left.get(path, (base, base))[1].is_same(right.get(path, (base, base))[1]):
            return False
    return True


def complexity_changes(applied: Applied) -> dict[str, dict[str, Any]]:
    """For each function that changed, its complexity before and after. One that is not there has none."""
    changes = {}
    for path, (before, after) in applied.items():
        if before.problem or after.problem:
            continue
        for name, (old, new) in _changed_functions(before, after, path).items():
            cyclomatic = old.get("cyclomatic", 0), new.get("cyclomatic", 0)
            figures = {"before": cyclomatic[0], "after": cyclomatic[1], "change": cyclomatic[1] - cyclomatic[0]}
            if before.tree:
                figures["halstead_volume_change"] = new.get("halstead_volume", 0) - old.get("halstead_volume", 0)
            changes[f"{path}::{name}"] = figures
    return changes


def _changed_functions(before: Version, after: Version, path: str) -> dict[str, tuple[dict[str, Any], ...]]:
    if not (before.tree and after.tree):
        counts = [complexity.cyclomatic_by_function(version.text, path) or {} for version in (before, after)]
        names = [name for name in counts[0] | counts[1] if counts[0].get(name) != counts[1].get(name)]
        return {name: tuple({"cyclomatic": side.get(name, 0)} for side in counts) for name in names}
    old, new = _numbered(before.tree), _numbered(after.tree)
    return {
        name: tuple((complexity.of_function(side[name]) if name in side else None) or {} for side in (old, new))
        for name in old | new
        if name not in old
        or name not in new
        or python_code.normal_form(old[name]) != python_code.normal_form(new[name])
    }


def _numbered(tree: ast.Module) -> dict[str, python_code.Function]:
    """A property's getter and setter share a name."""
    found: dict[str, python_code.Function] = {}
    for name, function in python_code.functions(tree):
        while name in found:
            name += "'"
        found[name] = function
    return found
