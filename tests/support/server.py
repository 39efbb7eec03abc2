"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG, DROP, HALF, TRICKLE = object(), object(), object(), object()
"""Never answer; close without a word; close halfway through the body; send spaces for ever."""


@dataclass
class Http:
    """A reply exactly as given."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


def chat(*texts, finish_reason="stop", top_logprobs=None):
    """A successful reply, with one choice for each text."""
    choices = [
        {"index": index, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
        for index, text in enumerate(texts)
    ]
    if top_logprobs:
        entries = [{"token": token, "logprob": value} for token, value in top_logprobs.items()]
        choices[0]["logprobs"] = {"content": [{**entries[0], "top_logprobs": entries}]}
    return Http(200, {"choices": choices, "usage": {"prompt_tokens": 100, "completion_tokens": 10 * len(texts)}})


FAULTS = {
    "429": Http(429, {"error": {"message": "slow down"}}, {"Retry-After": "0"}),
    "500": Http(500, "Internal Server Error"),
    "hang": HANG,
    "trickle": TRICKLE,
    "dropped": DROP,
    "half a body": HALF,
    "error in 200": Http(200, {"error": {"code": 502, "message": "the provider is down"}}),
    "error in a choice": chat("<verdict>0</verdict>", finish_reason="error"),
    "null content": chat(None),
    "no choices": Http(200, {"choices": []}),
    "not JSON": Http(200, "<html>Sign in</html>"),
}


def in_turn(*replies):
    """A script that gives these replies in order, and then the last for ever."""
    remaining = iter(replies)
    return lambda body: next(remaining, replies[-1])


def prompt_of(body):
    return "\n".join(message["content"] for message in body["messages"])


class StandInServer:
    """Use it in a `with` block. `script` is a reply, or a function from a request's JSON body to a reply.

    A reply is a text, an Http, or one of the faults above. `bodies` and `keys` record what was sent.
    """

    def __init__(self, script="", owner="stand-in"):
        self.script, self.owner = script, owner
        self.bodies, self.keys = [], []
        self.in_flight = self.most_in_flight = 0
        self.lock, self.closing = threading.Lock(), threading.Event()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def answer(self, body, key):
        with self.lock:
            self.bodies.append(body)
            self.keys.append(key)
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            reply = self.script(body) if callable(self.script) else self.script
            return chat(*[reply] * body.get("n", 1)) if isinstance(reply, str) else reply
        finally:
            with self.lock:
                self.in_flight -= 1


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self._send(Http(200, {"data": [{"id": "stand-in", "owned_by": self.server.stand_in.owner}]}))

    def do_POST(self):
        stand_in = self.server.stand_in
        length = int(self.headers["Content-Length"])
        if len(content := self.rfile.read(length)) < length:
            return
        reply = stand_in.answer(json.loads(content), self.headers.get("Authorization", "").removeprefix("Bearer "))
        if reply is HANG:
            stand_in.closing.wait()
        elif reply is HALF or reply is TRICKLE:
            self._send(Http(200, " ", {"Content-Length": "1000000"}))
            while reply is TRICKLE and not stand_in.closing.wait(0.02):
                self.wfile.write(b" ")
        elif reply is not DROP:
            self._send(reply)

    def _send(self, reply):
        content = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(content),
            **reply.headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)
