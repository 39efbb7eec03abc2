"""The verdict on a patch. The reference's edit is correct; another may work as well, so it is undecided."""

from typing import Any

from answermatch.extract.inputs import UnusableError, as_text, response_text
from answermatch.match.code import base_files, diff
from answermatch.match.code.diff import Patch
from answermatch.match.code.edits import Overlay
from answermatch.match.code.helpers import helpers
from answermatch.match.code.outcome import MAX_SOURCE_CHARS, Outcome, listed, tests_pass
from answermatch.match.structured.reply import Graded, Reply, blocks, no_answer
from answermatch.match.structured.settings import Settings
from answermatch.records import Item, Verdict

ASPECTS = {
    "well_formed": True,
    "same_files": False,
    "no_other_files": False,
    "same_functions": False,
    "same_places": False,
    "same_edit": False,
    "same_helpers": False,
    "no_own_helpers": False,
    "similar_size": False,
}
REPO_ASPECTS = {"applies": True, "parses": True, "no_more_branches": False}
# About the share of such patches that pass their tests, and never enough to earn a point.
_AT_THE_SAME_PLACES, _IN_THE_SAME_FILES, _ELSEWHERE = 0.45, 0.2, 0.03
_SIZE_FACTOR = 2
_SIZE_SLACK = 4
_MAX_NAMES = 100


def grade_patch(settings: Settings, item: Item) -> Graded:
    """Raises UnusableError."""
    reply = Reply.of(response_text(item.response), item, settings.tags)
    reference_text, text = find_diff(as_text(item.reference, "reference")), find_diff(reply.body)
    if max(len(text), len(reference_text)) > MAX_SOURCE_CHARS:
        raise UnusableError(f"the diff is longer than {MAX_SOURCE_CHARS:,} characters")
    try:
        reference = diff.parse(reference_text)
    except ValueError as cause:
        raise UnusableError(f"the reference is not a unified diff: {cause}") from None
    outcome = Outcome("patch", ASPECTS | (REPO_ASPECTS if settings.repo else {}), tests_pass(item))
    verdict = _verdict(text, reference, outcome, settings.repo, item)
    if not text or (reply.truncated and verdict.status != "correct" and not reply.body.rstrip().endswith("```")):
        verdict = no_answer(reply.state(), "a whole diff" if text else "a diff", verdict.details)
    return Graded(verdict, text, reference_text, reply.body)


def find_diff(body: str) -> str:
    """The fenced diffs, of which the last for each file counts; or else all from the first header."""
    fenced: dict[frozenset[str], str] = {}
    for block in blocks(body) if not diff.STARTS.match(body.lstrip("\n")) else ():
        if diff.STARTS.search(block.text) or block.language in ("diff", "patch"):
            files = frozenset(line for line in block.text.split("\n") if line.startswith("+++ "))
            fenced = {named: text for named, text in fenced.items() if named and not named <= files}
            if files or not fenced:
                fenced[files] = block.text
    if fenced:
        return "".join(fenced.values())
    start = diff.STARTS.search(body)
    return body[start.start() :] if start else ""


def _verdict(text: str, reference: Patch, outcome: Outcome, repo: str | None, item: Item) -> Verdict:
    try:
        response = diff.parse(text)
    except ValueError as cause:
        reason = f"the diff is malformed: {cause}" if text else "there is no diff"
        outcome.judge("well_formed", False, reason, "behaviour")
        return outcome.verdict(0.0, reason, text, "diff")
    overlays = {path: Overlay(reference.get(path), response.get(path), path) for path in reference | response}
    score, is_same = _judge_places(response, reference, overlays, outcome), None
    _judge_upkeep(response, reference, outcome)
    if repo is not None:
        is_same, problem = _judge_on_files(response, reference, outcome, repo, item)
        if problem:
            return outcome.verdict(0.0, problem, text, "diff")
    if is_same is None:
        is_same = all(overlay.is_same_edit() for overlay in overlays.values())
    is_same = is_same and _metadata(response) == _metadata(reference)
    outcome.judge("same_edit", is_same, "the edit differs from the reference's", "behaviour")
    if is_same and not all(overlay.is_same_edit(normalise=False) for overlay in overlays.values()):
        outcome.diverges("style", "comments or layout differ")
    # A reference that is miscounted too shows that whatever applies these patches does not mind.
    is_miscounted = _is_miscounted(response) and not _is_miscounted(reference)
    miscount = "a hunk's header miscounts its lines, which git refuses"
    outcome.judge("well_formed", not is_miscounted, miscount, "behaviour")
    if is_miscounted:
        reason = f"the diff is malformed: {miscount}; the edit {'is' if is_same else 'is not'} the reference's"
        return outcome.verdict(_AT_THE_SAME_PLACES if is_same else _ELSEWHERE, reason, text, "diff")
    if is_same:
        return outcome.verdict(1.0, "the edit is the same, apart from comments and layout", text, "diff")
    return outcome.verdict(score, "the edit differs from the reference's", text, "diff")


def _is_miscounted(patch: Patch) -> bool:
    return any(hunk.miscounted for file in patch.values() for hunk in file.hunks)


def _metadata(patch: Patch) -> set[tuple[str, str]]:
    """Diffs that git did not write have no lines for the usual mode of a new or deleted file."""
    found = set()
    for path, file in patch.items():
        found |= {(path, line) for line in file.metadata if not (file.hunks and line.endswith("file mode 100644"))}
        if diff.NO_FILE in (file.source, file.target):
            found.add((path, "new" if file.source == diff.NO_FILE else "deleted"))
    return found


def _judge_places(response: Patch, reference: Patch, overlays: dict[str, Overlay], outcome: Outcome) -> float:
    """Records where each patch acts, and returns the chance that one which acts there works."""
    ours = {f"{path}::{name}" for path, each in overlays.items() for name in each.functions(each.response)}
    theirs = {f"{path}::{name}" for path, each in overlays.items() for name in each.functions(each.reference)}
    outcome.details |= {"response": _size(response, ours), "reference": _size(reference, theirs)}
    missed, others = reference.keys() - response.keys(), response.keys() - reference.keys()
    outcome.judge("same_files", not missed, f"does not touch {listed(missed)}", "behaviour")
    outcome.judge("no_other_files", not others, f"also touches {listed(others)}", "maintainability")
    _judge_functions(ours, theirs, outcome)
    met, places = (sum(counts) for counts in zip(*(each.places_met() for each in overlays.values()), strict=True))
    outcome.judge("same_places", met == places, f"changes {met} of the reference's {places} places")
    return _ELSEWHERE if missed else _AT_THE_SAME_PLACES if met == places else _IN_THE_SAME_FILES


def _judge_functions(ours: set[str], theirs: set[str], outcome: Outcome) -> None:
    # Imports follow from the rest of a patch, so they count only where they are all of it.
    missed = ({name for name in theirs if not name.endswith("::<module>")} or theirs) - ours
    outcome.judge("same_functions", not missed if theirs else None, f"does not touch {listed(missed)}")


def _size(patch: Patch, functions: set[str]) -> dict[str, Any]:
    hunks = [hunk for file in patch.values() for hunk in file.hunks]
    return {
        "files": list(patch)[:_MAX_NAMES],
        "functions": sorted(functions)[:_MAX_NAMES],
        "added": sum(len(hunk.changed("+")) for hunk in hunks),
        "removed": sum(len(hunk.changed("-")) for hunk in hunks),
        "hunks": len(hunks),
    }


def _judge_upkeep(response: Patch, reference: Patch, outcome: Outcome) -> None:
    (used, own), (wanted, their_own) = helpers(response), helpers(reference)
    groups = {"shared": used & wanted, "reference_only": wanted - used, "response_only": used - wanted, "own": own}
    outcome.details["helpers"] = {group: sorted(names)[:_MAX_NAMES] for group, names in groups.items()}
    note = f"does not use {listed(wanted - used)}"
    outcome.judge("same_helpers", wanted <= used if wanted else None, note, "maintainability")
    outcome.judge("no_own_helpers", len(own) <= len(their_own), f"writes its own {listed(own)}", "maintainability")
    ours, theirs = (
        outcome.details[side]["added"] + outcome.details[side]["removed"] for side in ("response", "reference")
    )
    is_similar = max(ours, theirs) <= max(_SIZE_FACTOR * min(ours, theirs), min(ours, theirs) + _SIZE_SLACK)
    note = f"changes {ours:,} lines against {theirs:,}"
    outcome.judge("similar_size", is_similar, note, "maintainability" if ours > theirs else None)


def _judge_on_files(
    response: Patch, reference: Patch, outcome: Outcome, repo: str, item: Item
) -> tuple[bool | None, str | None]:
    """Whether the patched files are the same, and what makes the response surely wrong."""
    folder = base_files.base_folder(repo, item)
    try:
        theirs = base_files.apply(reference, folder)
    except (ValueError, OSError) as cause:
        raise UnusableError(f"the reference does not apply to the files in {folder}: {cause}") from None
    try:
        ours = base_files.apply(response, folder)
    except OSError as cause:
        # The folder may hold only the files that the reference needs.
        outcome.details["repo_problem"] = str(cause)
        return None, None
    except ValueError as cause:
        outcome.judge("applies", False, f"the patch does not apply: {cause}", "behaviour")
        return False, f"the patch does not apply: {cause}"
    outcome.judge("applies", True)
    # A file that fails with the reference's patch too is written for another version of Python.
    broken = [
        after.problem for path, (before, after) in ours.items() if not theirs.get(path, (before, before))[1].problem
    ]
    problem = next(filter(None, broken), None)
    outcome.judge("parses", not problem, f"after the patch, {problem}", "behaviour")
    if problem:
        return False, f"after the patch, {problem}"
    _judge_complexity(ours, theirs, outcome)
    return base_files.is_same_result(ours, theirs), None


def _judge_complexity(ours: base_files.Applied, theirs: base_files.Applied, outcome: Outcome) -> None:
    changes = {"response": base_files.complexity_changes(ours), "reference": base_files.complexity_changes(theirs)}
    outcome.details["complexity_change"] = changes
    added, wanted = (sum(function["change"] for function in side.values()) for side in changes.values())
    note = f"cyclomatic complexity changes by {added:+} against {wanted:+}"
    outcome.judge("no_more_branches", added <= wanted, note, "maintainability")
    if all(before.tree and after.tree for before, after in (*ours.values(), *theirs.values())) and changes["reference"]:
        # The syntax trees know better than the hunks' headings which functions changed.
        for side, functions in changes.items():
            outcome.details[side]["functions"] = sorted(functions)[:_MAX_NAMES]
        _judge_functions(set(changes["response"]), set(changes["reference"]), outcome)
