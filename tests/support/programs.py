"""Grading by tests, in bubblewrap where it is installed. The programs given to this are harmless without it."""

import shutil

import answermatch as am

RUNNING = {"run_tests": True, "no_sandbox": shutil.which("bwrap") is None}


def tested(response, settings=None, **row):
    [verdict] = am.Grader(**RUNNING | (settings or {})).grade_many([{"response": response, **row}])
    return verdict


def counts(verdict):
    assert verdict.details and "tests" in verdict.details, verdict.reason
    return tuple(verdict.details["tests"].values())
