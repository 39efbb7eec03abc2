"""Listening, in one process or in several."""

import ipaddress
import logging
import os
import pickle
import socket
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from answermatch.errors import InputError
from answermatch.integrations.server.routes import Routes

_log = logging.getLogger(__name__)
TOKEN_VARIABLE = "ANSWERMATCH_TOKEN"
_SETTINGS_VARIABLE = "ANSWERMATCH_SERVER_SETTINGS"
_BACKLOG = 4096
# Longer than aiohttp keeps an idle connection, so that a trainer never sends on one that is just closing.
_KEEP_ALIVE_SECONDS = 75
_GRACE_SECONDS = 10


def serve(routes: Routes, host: str, port: int, workers: int, max_bytes: int) -> None:
    """Returns when the process is told to stop. Raises InputError."""
    if not all(map(find_spec, ("starlette", "uvicorn"))):
        raise InputError("the server needs the serve extra: pip install starlette uvicorn")
    if routes.grader.no_sandbox and _token() is None:
        raise InputError(f"with --no-sandbox, whoever can connect runs code as you; first set {TOKEN_VARIABLE}")
    import uvicorn

    with _listening(host, port) as listener, tempfile.NamedTemporaryFile(prefix="answermatch-") as settings:
        pickle.dump((routes, max_bytes), settings)
        settings.flush()
        os.environ[_SETTINGS_VARIABLE] = settings.name
        address, port = listener.getsockname()[:2]
        _log.info("serving on http://%s:%d", f"[{address}]" if ":" in address else address, port)
        uvicorn.run(
            f"{__name__}:{worker_app.__name__}",
            factory=True,
            fd=listener.fileno(),
            workers=workers,
            backlog=_BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
        )


def worker_app() -> Any:
    """Uvicorn starts each worker afresh, and gives it nothing but this function's name."""
    from answermatch.integrations.server.app import build_app

    routes, max_bytes = pickle.loads(Path(os.environ[_SETTINGS_VARIABLE]).read_bytes())
    return build_app(routes, _token(), max_bytes)


def _token() -> str | None:
    return os.environ.get(TOKEN_VARIABLE, "").strip() or None


def _listening(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)[0]
        if not ipaddress.ip_address(address[0]).is_loopback and _token() is None:
            raise InputError(f"--host {host} lets other machines in; first set {TOKEN_VARIABLE} to a long secret")
        listener = socket.create_server(address[:2], family=family, backlog=_BACKLOG)
    except OSError as problem:
        cause = os.strerror(problem.errno) if problem.errno and problem.errno > 0 else problem.strerror
        raise InputError(f"cannot listen on {host}:{port}: {cause}; choose another --host or --port") from None
    # Connections inherit this. Without it, each reply on a kept connection waits 40 ms between its head and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
