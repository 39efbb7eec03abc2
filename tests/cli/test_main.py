import os
import resource
import signal
import subprocess
import sys

import pytest

from answermatch.version import __version__

COMMAND = [sys.executable, "-m", "answermatch"]
ROW = b'{"reference": "4", "response": "4", "pad": "' + b"x" * 2000 + b'"}\n'


def test_version_and_overview(cli):
    assert cli("--version").out.strip() == __version__
    assert "Grade one response" in cli("--help").out
    assert "--workers" in cli("grade", "-h").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("grde", 'Did you mean "grade"'),
        ("grade missing.jsonl", "no such file"),
        ("grade - --fast", "unknown option --fast"),
        ("grade - --kind essay", "essay"),
        ("grade - --workers 0", "1 or more"),
        ("grade - --map gold", "NAME=COLUMN"),
        ("grade - --rule nowhere:Rule", "No module named"),
        ("grade - --out - --json", "both want standard output"),
        ("grade - --out --json", "needs a file name"),
        ("check 4", "--reference"),
    ],
)
def test_bad_usage_is_one_line_and_code_2(cli, arguments, cause):
    outcome = cli(*arguments.split())
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_grading_loads_no_heavy_library(save):
    script = "import sys; from answermatch.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, "grade", save("a.jsonl", ROW)], capture_output=True, text=True)
    assert "Accuracy 100.0%" in done.stdout
    assert not {"numpy", "scipy", "openpyxl", "pyarrow", "answermatch.cli.commands.check"} & set(done.stdout.split())


def test_a_closed_pipe_ends_quietly(save):
    arguments = [*COMMAND, "grade", save("a.jsonl", ROW * 500), "--out", "-", "--workers", "2"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(("number", "message"), [(signal.SIGINT, b"interrupted\n"), (signal.SIGTERM, b"")])
def test_an_interrupt_keeps_the_earlier_result(save, tmp_path, number, message):
    earlier = save("out.jsonl", "earlier")
    with subprocess.Popen(
        [*COMMAND, "grade", "--out", earlier, "--workers", "2"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell makes its background jobs ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # This is more than a pipe holds, so it returns only once grading has begun.
        process.stdin.write(ROW * 1000)
        process.stdin.flush()
        os.killpg(process.pid, number)
        assert (process.communicate()[1], process.returncode) == (message, 128 + number)
    assert earlier.read_text() == "earlier"
    assert os.listdir(tmp_path) == ["out.jsonl"]


def test_running_out_of_room_keeps_the_earlier_result(save, tmp_path):
    source, earlier = save("a.jsonl", ROW * 500), save("out.jsonl", "earlier")
    done = subprocess.run(
        [*COMMAND, "grade", source, "--out", earlier],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000)),
    )
    assert (done.returncode, done.stderr) == (2, f"error: {earlier}: File too large\n")
    assert earlier.read_text() == "earlier"
    assert sorted(os.listdir(tmp_path)) == ["a.jsonl", "out.jsonl"]


def test_redirected_input_is_not_overwritten(save):
    source = save("a.jsonl", ROW)
    with source.open() as file:
        done = subprocess.run([*COMMAND, "grade", "--out", source], stdin=file, capture_output=True)
    assert (done.returncode, source.read_bytes()) == (2, ROW)
