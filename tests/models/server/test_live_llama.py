"""Against a real llama.cpp server. A model this small tests the plumbing, and is no matcher."""

import json
import os
import socket
import subprocess
import time
from contextlib import suppress
from urllib.request import urlopen

import pytest

from answermatch.models import Continuation, ModelError, load_model
from answermatch.models.base import user_request

pytestmark = pytest.mark.live
KEY = "made-up-key"


@pytest.fixture(scope="module")
def url():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    flags = ["--host", "127.0.0.1", "--port", str(port), "-np", "2", "-t", "1", "-c", "2048", "--api-key", KEY]
    with subprocess.Popen([os.environ["LLAMA_SERVER"], "-m", os.environ["LLAMA_MODEL"], *flags]) as server:
        try:
            while server.poll() is None and not is_healthy(port):
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def is_healthy(port):
    with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
        return True
    return False


@pytest.fixture(autouse=True)
def key(monkeypatch, no_keys):
    monkeypatch.setenv("ANSWERMATCH_API_KEY", KEY)


def test_samples_constraints_and_a_prompt_too_long(url):
    samples, chosen, number, long = load_model(url, "smollm2").generate(
        [
            user_request("Name any animal.", samples=5, temperature=1.0, seed=1, max_tokens=5),
            user_request("What is the capital of France?", one_of=("Paris", 'say "Rome"'), max_tokens=8, direct=True),
            user_request("What is 2 + 2?", pattern=r"-?\d{1,3}", max_tokens=32),
            user_request("word " * 3000),
        ]
    )
    assert len(samples.completions) == 5
    assert len({completion.text for completion in samples.completions}) > 1
    assert chosen.completions[0].text in ("Paris", 'say "Rome"')
    assert number.completions[0].text.lstrip("-").isdigit()
    assert "context" in long.error


def test_scoring_is_refused(url):
    with pytest.raises(ModelError, match="cannot score"):
        load_model(url, "smollm2").score([Continuation("The sky is", " blue")])


def test_a_wrong_key_stops_the_run(url, monkeypatch):
    monkeypatch.setenv("ANSWERMATCH_API_KEY", "another")
    with pytest.raises(ModelError, match="refused the key"):
        load_model(url, "smollm2").generate([user_request("q")])


@pytest.mark.parametrize("mode", ["token", "reason"])
def test_the_matcher(url, mode, cli, save, tmp_path):
    rows = save("rows.jsonl", [{"question": "What do bees make?", "reference": "honey", "response": "A sweet syrup."}])
    flags = ["--matcher", url, "--matcher-model", "smollm2", "--matcher-mode", mode, "--matcher-tokens", 24]
    command = ["grade", rows, *flags, "--matcher-all", "--json", "--out", tmp_path / "out.jsonl"]
    usage = cli(*command).json["sections"]["matcher"]
    verdict = json.loads((tmp_path / "out.jsonl").read_text())["verdict"]
    assert (verdict["decided_by"], usage["failed"]) == ("matcher", 0)
    assert verdict["details"]["model_reply"]
    assert usage["prompt_tokens"] > 200
    if mode == "token":
        assert 0 < verdict["score"] < 1
        assert cli(*command).json["sections"]["matcher"]["calls"] == 0
    else:
        assert verdict["status"] in ("correct", "incorrect") or "verdict" in verdict["reason"]
