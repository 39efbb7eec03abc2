"""Starting or joining a Ray cluster. One that we start listens on loopback alone, and calls no other host."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from answermatch.errors import InputError

_log = logging.getLogger(__name__)

_QUIET = {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_DATA_DISABLE_PROGRESS_BARS": "1",
    # Otherwise a thread that calls Ray after the end starts a new cluster, with none of these settings.
    "RAY_ENABLE_AUTO_CONNECT": "0",
}
# Despite its name, this switch keeps Ray on loopback on Linux too. Ray reads it on import.
_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
# Given none, Ray would leave a token in the user's home folder. It keeps the first that it sees for the whole process.
_TOKEN = {"RAY_AUTH_TOKEN": os.urandom(32).hex()}
# Detecting a TPU asks a cloud's metadata service.
NO_ACCELERATORS: dict[str, Any] = {"num_gpus": 0, "resources": {"TPU": 0}}
_OBJECT_STORE_BYTES_PER_CPU = 128 << 20
_CONNECT_SECONDS = 10


def _import_ray() -> Any:
    try:
        import ray
        import ray.data
    except ImportError:
        raise InputError("--engine ray needs the ray extra: pip install 'ray[data]'") from None
    return ray


@contextmanager
def _environment(variables: Mapping[str, str]) -> Iterator[None]:
    added = [name for name in variables if name not in os.environ]
    os.environ.update({name: variables[name] for name in added})
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


@contextmanager
def _replaced(owner: object, name: str, value: object) -> Iterator[None]:
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


@contextmanager
def private_nodes() -> Iterator[Any]:
    """Gives Ray, set up so that the nodes started inside the block keep to this machine."""
    with _environment(_QUIET | _LOOPBACK | _TOKEN):
        ray = _import_ray()
        # With the dashboard and usage statistics both off, Ray still starts an API server that asks three clouds'
        # metadata services where it is, and reports that statistics are off. No setting stops that.
        with (
            _replaced(ray._private.node.Node, "start_api_server", lambda *args, **kwargs: None),
            _replaced(ray._private.ray_constants, "ENABLE_RAY_CLUSTER", False),
        ):
            yield ray


def _check_reachable(address: str) -> None:
    """Ray itself goes on trying a dead address for many minutes."""
    import socket

    if address == "auto":
        return
    host, _, port = address.removeprefix("ray://").rpartition(":")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise InputError(f"--address {address}: expected HOST:PORT of the cluster's head, or auto")
    try:
        socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()
    except OSError as problem:
        raise InputError(f"--address {address}: no Ray cluster answers there: {problem.strerror or problem}") from None


def _start(ray: Any, address: str | None, cpus: int | None) -> None:
    settings: dict[str, Any] = {"logging_level": logging.CRITICAL, "log_to_driver": False}
    if address is None:
        memory = _OBJECT_STORE_BYTES_PER_CPU * min((cpus or os.cpu_count() or 1) + 1, 16)
        settings |= {"num_cpus": cpus, "include_dashboard": False, "object_store_memory": memory, **NO_ACCELERATORS}
    is_main = threading.current_thread() is threading.main_thread()
    on_termination = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(address or "local", **settings)
    except Exception as problem:
        cause = " ".join(str(problem).split())[:300]
        raise InputError(f"Ray cannot {f'join {address}' if address else 'start'}: {cause}") from None
    finally:
        if is_main and on_termination is not None:
            signal.signal(signal.SIGTERM, on_termination)


def _start_patiently(ray: Any, address: str | None, cpus: int | None) -> None:
    """Ray gives a new node's agent a fixed time, which a first start on a busy machine can overrun."""
    try:
        _start(ray, address, cpus)
    except InputError as problem:
        if address is not None or "timed out" not in str(problem):
            raise
        _log.info("Ray was slow to start; trying once more")
        ray.shutdown()
        _start(ray, address, cpus)


def _relay(news: Mapping[str, Any], ignore_prefix: bool = False) -> None:
    for message in news["lines"]:
        _log.warning("Ray: %s", message.strip().partition("\n")[0][:200])


@contextmanager
def connected(address: str | None, cpus: int | None) -> Iterator[Any]:
    """Gives Ray, connected. A connection that the caller already has is used as it is, and left open."""
    if "ray" in sys.modules and _import_ray().is_initialized():
        yield _import_ray()
        return
    with ExitStack() as stack:
        if address is None:
            ray = stack.enter_context(private_nodes())
        else:
            _check_reachable(address)
            stack.enter_context(_environment(_QUIET))
            ray = _import_ray()
        # Whatever its settings, Ray tells of a lost node on standard output, where our rows or JSON may be going.
        stack.enter_context(_replaced(ray._private.worker, "print_to_stdstream", _relay))
        stack.callback(ray.shutdown)
        _start_patiently(ray, address, cpus)
        # Not undone: after an interrupt, Ray Data's threads go on logging tracebacks past the end of this block.
        logging.getLogger("ray.data").handlers = [logging.NullHandler()]
        yield ray
