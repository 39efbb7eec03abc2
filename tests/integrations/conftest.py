import os
import subprocess
import sys

import pytest


@pytest.fixture
def run_tool(tmp_path, examples):
    """Run another tool's command line from the repository root, offline and with its caches in a scratch folder."""
    offline = dict.fromkeys(("HF_HUB_OFFLINE", "HF_DATASETS_OFFLINE", "HF_HUB_DISABLE_TELEMETRY"), "1")
    folders = dict.fromkeys(("HF_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(tmp_path / "home"))

    def run(*arguments):
        environment = os.environ | offline | folders | {"OMP_NUM_THREADS": "1"}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=examples.parent, env=environment, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
