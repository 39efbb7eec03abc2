import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest

from tests.support.server import StandInServer
from tests.support.serving import post, served

pytestmark = pytest.mark.live


def test_workers_share_the_settings_and_the_cache_and_end_with_the_server(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    unsure = {"response": "Answer: the red planet", "reference": "Mars"}
    rows = [unsure, {"response": "4.1", "reference": "4"}]
    with StandInServer("<verdict>1</verdict>") as model:
        flags = ["--workers", 2, "--tolerance", 0.05, "--matcher", model.url, "--matcher-model", "m"]
        with served(*flags) as (url, process), ThreadPoolExecutor(16) as threads:
            first = post(f"{url}/grade", rows)
            assert [verdict["status"] for verdict in first] == ["correct"] * 2
            assert all(threads.map(lambda _: post(f"{url}/grade", rows) == first, range(200)))
            assert post(f"{url}/slime", {"prompt": "", "response": unsure["response"], "label": "Mars"}) == 1
            process.send_signal(signal.SIGINT)
            assert process.stderr.read() == ""
    assert len(model.bodies) == 1
    assert not list(tmp_path.iterdir())
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])))


def test_the_token_comes_from_the_environment():
    row = {"response": "4", "reference": "4"}
    with served(token="secret") as (url, _):
        assert post(f"{url}/grade", row, Authorization="Bearer secret")["status"] == "correct"
        with pytest.raises(HTTPError, match="401"):
            post(f"{url}/grade", row)


def test_a_long_body_is_refused_before_it_is_sent_and_a_taken_port_is_named(cli):
    with served() as (url, _), socket.create_connection(("127.0.0.1", port := int(url.rpartition(":")[2]))) as line:
        line.sendall(b"POST /grade HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n")
        assert line.recv(100).startswith(b"HTTP/1.1 413")
        assert "already in use" in cli("serve", "--port", port).err
