"""`answermatch serve` in a process of its own, on a free loopback port."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import Request, urlopen


@contextmanager
def served(*flags, token=""):
    """Gives the base URL and the process."""
    command = [sys.executable, "-m", "answermatch", "serve", "--port", "0", *map(str, flags)]
    environment = os.environ | {"ANSWERMATCH_TOKEN": token}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            note = process.stderr.readline()
            assert "serving on" in note, note
            yield note.split()[-1], process
        finally:
            process.terminate()


def post(url, body, **headers):
    with urlopen(Request(url, json.dumps(body).encode(), headers), timeout=120) as reply:
        return json.load(reply)
