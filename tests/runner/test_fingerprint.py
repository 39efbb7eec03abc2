import importlib
import os
import subprocess
import sys
import threading
from pathlib import Path

import answermatch as am
from answermatch.runner.fingerprint import key_of


class Within:
    def __init__(self, margin):
        self.margin = margin

    def match(self, answer, reference):
        return None


def test_the_repo_counts_by_its_place_and_its_content(save, tmp_path):
    save("a/x.py", "x = 1\n")
    save("b/x.py", "x = 2\n")
    first, other = (key_of(am.Grader(repo=tmp_path / name)) for name in "ab")
    save("a/.out.jsonl.resume", "ours")
    assert first == key_of(am.Grader(repo=tmp_path / "a")) != other
    save("a/x.py", "x = 10\n")
    assert first != key_of(am.Grader(repo=tmp_path / "a"))


def test_a_rule_counts_by_its_settings_and_its_code(save, tmp_path, monkeypatch):
    assert key_of(am.Grader(rules=[Within(1)])) == key_of(am.Grader(rules=[Within(1)]))
    assert key_of(am.Grader(rules=[Within(1)])) != key_of(am.Grader(rules=[Within(2)]))
    code = "class Rule:\n    def match(self, answer, reference):\n        return None\n"
    save("edited_rule.py", code)
    monkeypatch.syspath_prepend(tmp_path)
    grader = am.Grader(rules=[importlib.import_module("edited_rule").Rule()])
    before = key_of(grader)
    save("edited_rule.py", code + "LIMIT = 2\n")
    assert key_of(grader) != before


def test_a_function_counts_by_what_it_closes_over():
    def key(length):
        return key_of(am.Grader(aspects=[am.Aspect("start", function=lambda text: text[:length])]))

    assert key(1) == key(1) != key(2)


def test_what_cannot_be_told_apart_never_resumes():
    grader = am.Grader(rules=[Within(threading.Lock())])
    assert key_of(grader) != key_of(grader)


def test_another_process_gets_the_same_key():
    weights = Path(__file__).parents[1] / "release" / "0.1.0" / "weights.json"
    grader = f"am.Grader(weights={str(weights)!r}, aspects=['a.b'], schema={{'type': 'object'}})"
    program = f"import answermatch as am; from answermatch.runner.fingerprint import key_of; print(key_of({grader}))"
    keys = {
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(keys) == 1
