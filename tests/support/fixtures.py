"""Fixtures for tests of models. A folder's conftest.py imports them."""

import pytest

from answermatch.models.server import transport


@pytest.fixture(autouse=True)
def no_keys(monkeypatch, tmp_path):
    monkeypatch.setenv("ANSWERMATCH_CACHE", str(tmp_path / "replies.sqlite"))
    for name in ("ANSWERMATCH_API_KEY", "OPENAI_API_KEY", "OPENROUTER_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def no_backoff(monkeypatch):
    monkeypatch.setattr(transport, "FIRST_WAIT", 0.001)
