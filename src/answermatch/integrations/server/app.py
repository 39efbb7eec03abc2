"""HTTP around the routes: who may ask, how much they may send, and what a failure looks like."""

import base64
import hmac
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from answermatch.errors import AnswermatchError
from answermatch.files import jsontext
from answermatch.integrations.server.routes import RefusalError, Routes
from answermatch.version import __version__

_log = logging.getLogger(__name__)
# Handing a request to a thread costs more than grading a short row.
_LONGEST_INLINE = 1 << 13


def build_app(routes: Routes, token: str | None, max_bytes: int) -> Starlette:
    async def health(request: Request) -> Response:
        known = {"version": __version__, "signature": routes.grader.signature} if _has_token(request, token) else {}
        return _json({"status": "ok", **known})

    def endpoint(answer: Callable[[Any], Any]) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            _admit(request, token)
            body = await _body(request, max_bytes)
            if routes.may_wait or len(body) > _LONGEST_INLINE:
                return await run_in_threadpool(_answered, answer, body)
            return _answered(answer, body)

        return respond

    answers = {"/grade": routes.grade, "/openrlhf": routes.openrlhf, "/slime": routes.slime}
    posts = [Route(path, endpoint(answer), methods=["POST"]) for path, answer in answers.items()]
    handlers: dict[Any, Any] = dict.fromkeys((RefusalError, HTTPException, AnswermatchError, ClientDisconnect), _failed)
    return Starlette(routes=[*posts, Route("/health", health)], exception_handlers=handlers)


def _json(value: Any, status: int = 200, headers: Any = None) -> Response:
    return Response(jsontext.encode(value), status, headers, "application/json")


async def _failed(request: Request, problem: Exception) -> Response:
    if isinstance(problem, RefusalError):
        headers = {"WWW-Authenticate": "Bearer"} if problem.status == 401 else None
        return _json({"error": str(problem)}, problem.status, headers)
    if isinstance(problem, HTTPException):
        message = f"{problem.detail.lower()}; POST to /grade, /openrlhf or /slime, or GET /health"
        return _json({"error": message}, problem.status_code, problem.headers)
    if isinstance(problem, ClientDisconnect):
        return _json({"error": "the request was cut off"}, 400)
    _log.warning("%s", problem)
    return _json({"error": f"the matcher failed: {problem}"}, 502)


def _has_token(request: Request, token: str | None) -> bool:
    """Trainers can set no header, but send the password of a URL such as http://any:TOKEN@host."""
    if token is None:
        return True
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    given = credentials.strip().encode("latin-1") if scheme.lower() == "bearer" else b""
    if scheme.lower() == "basic":
        with suppress(ValueError):
            given = base64.b64decode(credentials).partition(b":")[2]
    return hmac.compare_digest(given, token.encode())


def _admit(request: Request, token: str | None) -> None:
    if not _has_token(request, token):
        raise RefusalError(401, "send the server's token, as in Authorization: Bearer TOKEN")
    if token is None and "origin" in request.headers:  # any page that the user opens can reach their loopback
        raise RefusalError(403, "a request from a web page needs a token; start the server with ANSWERMATCH_TOKEN")
    if request.scope["query_string"]:
        raise RefusalError(400, "a request takes no settings; give them to `answermatch serve`")


async def _body(request: Request, max_bytes: int) -> bytes:
    too_long = RefusalError(413, f"the body is over {max_bytes >> 20} MiB; send fewer rows, or raise --max-body")
    if int(request.headers.get("content-length", 0)) > max_bytes:
        raise too_long
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > max_bytes:
            raise too_long
    return bytes(body)


def _answered(answer: Callable[[Any], Any], body: bytes) -> Response:
    try:
        value = jsontext.decode(body.removeprefix(b"\xef\xbb\xbf"))
    except ValueError as cause:
        words = "not UTF-8" if isinstance(cause, UnicodeError) else cause
        raise RefusalError(400, f"the body is {words}") from None
    return _json(answer(value))
