import ipaddress
import json
import os
import signal
import subprocess
import sys
import time
from unittest.mock import Mock

import pytest

from answermatch.errors import InputError
from answermatch.runner import ray_cluster, ray_data
from answermatch.runner.engines import WorkerError
from answermatch.runner.ray_cluster import NO_ACCELERATORS, private_nodes

SLOW_START = "note: Ray was slow to start; trying once more\n"
# A rule that decides nothing. The first worker to reach row 500 dies, and the second node's worker then stalls on a
# later row until the test takes its whole node away.
SABOTEUR = """
import os, pathlib, sys, time

def first(name):
    try:
        (pathlib.Path(__file__).parent / name).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True

class Rule:
    def match(self, answer, reference):
        if "ray" not in sys.modules:
            return
        if reference.text == "500" and first("died"):
            os.kill(os.getpid(), 9)
        node = sys.modules["ray"].get_runtime_context().get_node_id()
        if node == (pathlib.Path(__file__).parent / "victim").read_text() and first("stalled"):
            time.sleep(600)
        if not (pathlib.Path(__file__).parent / "stalled").exists():
            time.sleep(0.05)
"""


def rows(start, stop):
    return [
        {"id": i, "reference": str(i), "response": f"It is {i + i % 2}.", "pad": "x" * 9000} for i in range(start, stop)
    ]


def start(folder, *arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "answermatch", *map(str, arguments)],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def finished(process):
    out, err = process.communicate(timeout=400)
    assert process.returncode == 0, err
    assert all(line.startswith("warning: Ray: ") for line in err.splitlines()), err
    return json.loads(out)


def wait_for(path, process):
    deadline = time.monotonic() + 400
    while not path.exists():
        assert process.poll() is None, process.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_without_the_extra_the_install_command_is_named(cli, examples, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    outcome = cli("grade", examples / "responses.jsonl", "--engine", "ray")
    assert outcome.code == 2
    assert "pip install 'ray[data]'" in outcome.err


@pytest.mark.parametrize(
    ("flags", "cause"), [("--address head", "HOST:PORT"), ("--address auto --engine local", "cannot go")]
)
def test_a_bad_address(cli, examples, flags, cause):
    assert cause in cli("grade", examples / "responses.jsonl", *flags.split()).err


def test_an_address_with_no_cluster_fails_at_once(cli, examples):
    import socket

    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        outcome = cli("grade", examples / "responses.jsonl", "--address", f"127.0.0.1:{unheard.getsockname()[1]}")
    assert "no Ray cluster answers" in outcome.err


def test_a_slow_start_is_tried_once_more():
    slow = Exception("The current node timed out during startup.")
    ray = Mock(**{"init.side_effect": [slow, None, slow, slow, None]})
    ray_cluster._start_patiently(ray, None, 1)
    assert ray.init.call_count == 2
    with pytest.raises(InputError, match="Ray cannot start"):
        ray_cluster._start_patiently(ray, None, 1)


@pytest.mark.live
def test_its_own_cluster_keeps_to_loopback_and_ends_cleanly_on_ctrl_c(save, tmp_path):
    import psutil

    save("in.jsonl", rows(0, 10))
    save(
        "slow.py",
        "import pathlib, time\nclass Rule:\n def match(self, a, r):\n  pathlib.Path('begun').touch(); time.sleep(600)",
    )
    earlier = save("out.jsonl", "earlier")
    process = start(
        tmp_path, "grade", "in.jsonl", "--engine", "ray", "--workers", 1, "--rule", "slow:Rule", "--out", earlier
    )
    try:
        wait_for(tmp_path / "begun", process)
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
        commands = [" ".join(member.cmdline()) for member in family]
        ends = [
            end for member in family for link in member.net_connections() for end in (link.laddr, link.raddr) if end
        ]
    finally:
        os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=100)
    assert (out, err.removeprefix(SLOW_START), process.returncode) == ("", "interrupted\n", 130)
    assert earlier.read_text() == "earlier"
    assert all(member.status() == psutil.STATUS_ZOMBIE for member in psutil.wait_procs(family, timeout=30)[1])
    assert ends
    assert all(ipaddress.ip_address(end.ip.removeprefix("::ffff:")).is_loopback for end in ends)
    assert not [command for command in commands if "dashboard.py" in command]


@pytest.fixture(scope="module")
def cluster():
    with private_nodes():
        from ray.cluster_utils import Cluster

        node = {"num_cpus": 1, "object_store_memory": 200 << 20, **NO_ACCELERATORS}
        nodes = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
        try:
            yield nodes, nodes.add_node(**node)
        finally:
            nodes.shutdown()


@pytest.mark.live
def test_losing_a_worker_and_a_node_loses_no_row_and_repeats_none(cluster, save, tmp_path):
    nodes, second = cluster
    save("victim", second.node_id)
    save("saboteur.py", SABOTEUR)
    save("in/a.jsonl", rows(0, 2000))
    save("in/b.json", json.dumps(rows(2000, 4000)))
    flags = ["grade", "in", "--rule", "saboteur:Rule", "--json", "--out"]
    process = start(tmp_path, *flags, "ray.jsonl", "--engine", "ray", "--address", nodes.address)
    wait_for(tmp_path / "stalled", process)
    nodes.remove_node(second, allow_graceful=False)
    assert finished(process) == finished(start(tmp_path, *flags, "local.jsonl"))
    assert (tmp_path / "died").exists()
    written = (tmp_path / "ray.jsonl").read_bytes()
    assert [json.loads(line)["id"] for line in written.splitlines()] == list(range(4000))
    assert written == (tmp_path / "local.jsonl").read_bytes()


@pytest.mark.live
def test_selection_is_the_same_on_ray(cluster, save, tmp_path):
    save(
        "pools.jsonl",
        [{"id": i, "reference": str(i), "candidates": [str(i + i % 2), str(i), str(i + 1)]} for i in range(9000)],
    )
    flags = ["select", "pools.jsonl", "--selector", "majority", "--json", "--out"]
    on_ray = finished(start(tmp_path, *flags, "ray.jsonl", "--address", cluster[0].address))
    assert on_ray["final"] == finished(start(tmp_path, *flags, "local.jsonl"))["final"] == 0.5
    assert (tmp_path / "ray.jsonl").read_bytes() == (tmp_path / "local.jsonl").read_bytes()


@pytest.mark.live
def test_failures_reach_the_caller(cluster, monkeypatch):
    from answermatch.runner.ray_cluster import connected

    monkeypatch.setattr(ray_data, "_RETRIES", 1)
    with connected(cluster[0].address, None):
        results = ray_data.RayData().map(int, ["1", "x"])
        assert next(results) == 1
        with pytest.raises(ValueError, match="invalid literal"):
            next(results)
        with pytest.raises(WorkerError, match="Ray could not finish"):
            list(ray_data.RayData().map(os._exit, [1]))
