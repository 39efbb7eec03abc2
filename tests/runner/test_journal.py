import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from answermatch.errors import InputError
from answermatch.files import sources
from answermatch.files.columns import ITEM_COLUMNS
from answermatch.files.reader import Reader
from answermatch.files.writer import open_writer
from answermatch.grader import Grader
from answermatch.runner import journal
from answermatch.runner.grading import grade_batches

ROWS = [{"id": i, "reference": str(i), "response": f"The answer is {i + i % 2}.0"} for i in range(100)]


class Watcher:
    """A rule that decides nothing, and can stand for Ctrl-C."""

    def __init__(self, stop_at=None):
        self.seen, self.stop_at = [], stop_at

    def __getstate__(self):
        return None

    def match(self, answer, reference):
        if reference.text == self.stop_at:
            raise KeyboardInterrupt
        self.seen.append(reference.text)


@pytest.fixture
def run(monkeypatch, tmp_path):
    monkeypatch.setattr(sources, "BLOCK_BYTES", 700)
    monkeypatch.setattr(journal, "_WORTH_KEEPING_BYTES", 0)

    def grade(source, out="out.jsonl", stop_at=None, **settings):
        watcher = Watcher(stop_at)
        with open_writer(tmp_path / out) as writer:
            grader = Grader(rules=[watcher], **settings)
            summary = grade_batches(Reader([source], ITEM_COLUMNS).batches(), grader, writer)
        return summary, (tmp_path / out).read_bytes(), len(watcher.seen)

    return grade


@pytest.fixture
def interrupted(run, save):
    source = save("in.jsonl", [{"reference": "", "response": "1"}, *ROWS])
    with pytest.raises(KeyboardInterrupt):
        run(source, stop_at="80")
    return source


def test_a_second_run_grades_only_the_rest_and_gives_the_same_bytes(run, interrupted, tmp_path):
    *resumed, graded = run(interrupted)
    assert 20 <= graded < 35
    assert resumed == list(run(interrupted, "fresh.jsonl")[:2])
    assert sorted(os.listdir(tmp_path)) == ["fresh.jsonl", "in.jsonl", "out.jsonl"]


def test_a_run_can_be_interrupted_twice(run, interrupted):
    with pytest.raises(KeyboardInterrupt):
        run(interrupted, stop_at="99")
    assert run(interrupted)[2] < 15


def test_other_settings_start_afresh(run, interrupted):
    assert run(interrupted, tolerance=0.5)[2] == 100


def test_an_edited_row_is_graded_again(run, interrupted):
    interrupted.write_text(interrupted.read_text().replace("is 40.0", "is 41.0"))
    assert run(interrupted)[:2] == run(interrupted, "fresh.jsonl")[:2]


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:900] + b"?" + data[901:], lambda _: b"x"]
)
def test_a_damaged_journal_changes_no_verdict(run, interrupted, tmp_path, damage):
    kept = tmp_path / ".out.jsonl.resume"
    kept.write_bytes(damage(kept.read_bytes()))
    assert run(interrupted)[:2] == run(interrupted, "fresh.jsonl")[:2]


def test_a_journal_of_version_1_opens_and_a_newer_one_is_refused(save, tmp_path, monkeypatch):
    monkeypatch.setattr(journal.Journal, "_digest", lambda self, batch: b"0123456789abcdef")
    shutil.copy(Path(__file__).parent / "samples" / "journal-v1", tmp_path / ".out.jsonl.resume")
    with open_writer(tmp_path / "out.jsonl") as writer, journal.open_journal(writer, "") as opened:
        assert [saved for _, saved in opened.pair(["first", "second"])] == [b"saved", None]
    save(".out.jsonl.resume", "answermatch journal 2\n")
    with pytest.raises(InputError, match="newer version"), open_writer(tmp_path / "out.jsonl") as writer:
        grade_batches([], Grader(), writer)


KILLER = """
import os, signal

class Rule:
    def match(self, answer, reference):
        if reference.text == "5500" and os.environ.get("DIE"):
            os.killpg(0, signal.SIGKILL)
"""


def test_the_command_resumes_after_being_killed_outright(save, tmp_path):
    save("in.csv", "reference,response\n" + "".join(f"{i},{i + i % 2}\n" for i in range(6000)))
    save("killer.py", KILLER)

    def grade(**environment):
        command = [sys.executable, "-B", "-m", "answermatch", "grade", "in.csv", "--out", "out.jsonl"]
        options = {"cwd": tmp_path, "env": os.environ | environment, "start_new_session": True}
        return subprocess.run([*command, "--rule", "killer:Rule"], capture_output=True, text=True, **options)

    assert grade(DIE="1").returncode == -signal.SIGKILL
    resumed = grade()
    assert "resuming" in resumed.stderr
    assert "3,000 of 6,000" in resumed.stdout
    assert sorted(os.listdir(tmp_path)) == ["in.csv", "killer.py", "out.jsonl"]
