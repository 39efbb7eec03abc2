import subprocess
import sys

import pytest


@pytest.mark.live
def test_ray_runs_tests_in_the_sandbox_as_one_process_does(save, tmp_path):
    code = "import socket\ndef act(): return socket.gethostname() + '{}'"
    rows = save(
        "rows.jsonl", [{"response": code.format(n % 2), "tests": "assert act() == 'sandbox0'"} for n in range(40)]
    )
    command = [sys.executable, "-m", "answermatch", "grade", rows, "--run-tests", "--out", "-"]
    alone = subprocess.check_output(command, timeout=400)
    assert alone.count(b'"status":"correct"') == alone.count(b'"status":"incorrect"') == 20
    assert subprocess.check_output([*command, "--engine", "ray", "--workers", "2"], timeout=400) == alone
