"""A server's base URL, and the key that may be sent to it."""

import os
from urllib.parse import urlsplit

from answermatch.errors import InputError

GENERAL_KEY = "ANSWERMATCH_API_KEY"
_USUAL_PATHS = {"openrouter.ai": "/api/v1", ".openai.azure.com": "/openai/v1"}
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def base_url(url: str) -> str:
    """Takes the forms that people paste: with no path, or with the whole endpoint."""
    try:
        parts = urlsplit(url.strip())
        parts.port  # noqa: B018 - raises for a port that is no number
    except ValueError:
        raise InputError("the server's URL is malformed; expected one like http://localhost:8000/v1") from None
    if "api-version=" in parts.query or "/openai/deployments/" in parts.path:
        raise InputError(
            "for Azure, end the URL in /openai/v1 with no api-version, and name the deployment as the model"
        )
    # The URL goes into signatures and messages, so it is not repeated here.
    if "@" in parts.netloc or parts.query:
        raise InputError(f"the server's URL must hold no password and no query; put a key in {GENERAL_KEY}")
    if not parts.hostname:
        raise InputError(f"{url}: the URL has no host; expected one like http://localhost:8000/v1")
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    usual = next((path for end, path in _USUAL_PATHS.items() if parts.hostname.endswith(end)), "/v1")
    return f"{parts.scheme}://{parts.netloc}{path or usual}"


def host(url: str) -> str:
    return urlsplit(url).hostname or ""


def key_variables(url: str) -> tuple[str, ...]:
    """Where to look for the key. One provider's key is not sent to another."""
    if host(url) == "openrouter.ai":
        return "OPENROUTER_API_KEY", GENERAL_KEY
    if host(url) == "api.openai.com":
        return "OPENAI_API_KEY", GENERAL_KEY
    if host(url) in (*_LOOPBACK, host(os.environ.get("OPENAI_BASE_URL", ""))):
        return GENERAL_KEY, "OPENAI_API_KEY"
    return (GENERAL_KEY,)


def find_key(url: str, variable: str | None) -> tuple[str, str]:
    """The variable's name and the key, which is empty where none is set."""
    names = (variable,) if variable else key_variables(url)
    name = next((name for name in names if os.environ.get(name, "").strip()), names[0])
    key = os.environ.get(name, "").strip()
    if variable and not key:
        # What was given may be the key itself.
        raise InputError("the variable named for the key is not set; give a variable's name, not the key")
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"the key in {name} has a character that no key has; copy it again")
    return name, key
