"""`grade --matcher` against a stand-in server."""

import json
import os
import subprocess
import sys
import threading

import pytest

from tests.support.server import FAULTS, HANG, TRICKLE, Http, StandInServer, prompt_of

pytestmark = pytest.mark.usefixtures("no_backoff")
ROWS = [
    {"id": n, "question": f"Riddle {n}?", "reference": "honey", "response": "wax" if n % 2 else "syrup"}
    for n in range(12)
]


def fair(body):
    return f"<verdict>{int('syrup' in prompt_of(body))}</verdict>"


@pytest.fixture
def command(save, tmp_path):
    def build(server, *flags, rows=ROWS):
        matcher = ["--matcher", server.url, "--matcher-model", "m", "--matcher-all"]
        return ["grade", save("rows.jsonl", rows), "--out", tmp_path / "out.jsonl", *matcher, *flags]

    return build


@pytest.fixture
def statuses(tmp_path):
    return lambda: [json.loads(line)["verdict"]["status"] for line in (tmp_path / "out.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("fault", [*FAULTS.values(), "No idea, really."], ids=[*FAULTS, "no verdict"])
def test_a_lasting_fault_is_an_error_row_that_a_rerun_mends(cli, command, statuses, fault):
    with StandInServer(fair) as server:
        assert cli(*command(server, rows=ROWS[:2])).code == 0
        server.script = fault
        timeout = 0.1 if fault in (HANG, TRICKLE) else 30
        outcome = cli(*command(server, "--json", "--retries", 0, "--timeout", timeout, rows=ROWS[:3]))
        assert (outcome.code, outcome.json["accuracy"], statuses()) == (3, 0.5, ["correct", "incorrect", "error"])
        server.script = fair
        outcome = cli(*command(server, "--json", rows=ROWS[:3]))
    assert (outcome.code, outcome.json["sections"]["matcher"]["calls"], statuses()[2]) == (0, 1, "correct")


def test_the_summary_counts_calls_and_a_rerun_makes_none(cli, command):
    with StandInServer(fair) as server:
        first = cli(*command(server, "--matcher-prices", "1000,2000", "--workers", 2, rows=ROWS + ROWS[:2]))
        second = cli(*command(server))
    assert "12 made; 2 saved (0 cached, 2 duplicate)" in first.out
    assert "1,200 in, 120 out" in first.out
    assert "1.44; 0.2400 saved" in first.out
    assert "0 made; 12 saved (12 cached" in second.out
    assert len(server.bodies) == 12


def test_a_dry_run_calls_nothing_and_writes_nothing(cli, command, tmp_path):
    with StandInServer(fair) as server:
        usage = cli(*command(server, "--dry-run", "--matcher-prices", "1,2", "--json")).json["sections"]["matcher"]
    assert (usage["dry_run"], usage["calls"], usage["completion_tokens"]) == (True, 12, 12 * 1024)
    assert usage["cost"] == pytest.approx((usage["prompt_tokens"] + 2 * 12 * 1024) / 1e6)
    assert not server.bodies
    assert not (tmp_path / "out.jsonl").exists()


@pytest.mark.parametrize(("status", "code"), [(200, 0), (400, 3), (401, 2)])
def test_the_key_is_sent_but_never_written(cli, command, tmp_path, monkeypatch, status, code):
    monkeypatch.setenv("RIDDLE_KEY", "made-up-key")
    with StandInServer(fair if status == 200 else Http(status, "I dislike made-up-key")) as server:
        outcome = cli(*command(server, "--matcher-key-env", "RIDDLE_KEY", "--cache", tmp_path / "cache"))
    assert (outcome.code, set(server.keys)) == (code, {"made-up-key"})
    written = [path.read_bytes().decode("latin-1") for path in tmp_path.iterdir() if path.is_file()]
    assert "made-up-key" not in "".join([outcome.out, outcome.err, *written])
    assert (tmp_path / "out.jsonl").exists() == (code != 2)


def test_after_a_kill_the_rerun_pays_only_for_the_missing_rows(cli, command, tmp_path):
    halfway = threading.Event()

    def stalls_halfway(body):
        if len(server.bodies) <= 6:
            return fair(body)
        halfway.set()
        return HANG

    with StandInServer(stalls_halfway) as server:
        arguments = map(str, command(server, "--concurrency", 1))
        with subprocess.Popen([sys.executable, "-m", "answermatch", *arguments], env=os.environ) as process:
            reached = halfway.wait(120)
            process.kill()
        assert reached
        server.script, server.bodies = fair, []
        assert cli(*command(server)).code == 0
        assert len(server.bodies) == 6
        resumed = (tmp_path / "out.jsonl").read_bytes()
        cli(*command(server, "--no-cache"))
    assert len(server.bodies) == 18
    assert (tmp_path / "out.jsonl").read_bytes() == resumed


def test_a_judge_with_no_reference_needs_no_such_column(cli, command, statuses):
    with StandInServer(fair) as server:
        outcome = cli(*command(server, "--reference-free", rows=[{"question": "Q?", "response": "syrup"}]))
    assert (outcome.code, statuses()) == (0, ["correct"])
    assert "warning: a judge with no reference" in outcome.err


def test_check_takes_a_matcher(cli):
    with StandInServer(fair) as server:
        matcher = ["--matcher", server.url, "--matcher-model", "m", "--criterion", "It is sweet."]
        assert cli("check", "syrup", "--reference", "honey", *matcher, "--json").json["decided_by"] == "criterion"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--criterion", "x"], "--criterion needs --matcher"),
        (["--dry-run"], "needs --matcher"),
        (["--matcher", "http://localhost/v1"], "--matcher-model"),
        (["--matcher", "hf:a", "--matcher-prices", "3"], "IN,OUT"),
        (["--matcher", "hf:a", "--cache", "a", "--no-cache"], "contradict"),
        (["--matcher", "local", "--strict"], "no credit"),
    ],
)
def test_bad_flags(cli, save, flags, message):
    outcome = cli("grade", save("rows.jsonl", ROWS), *flags)
    assert outcome.code == 2
    assert message in outcome.err
