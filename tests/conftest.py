import json
import uuid
from dataclasses import dataclass
from pathlib import Path

import pytest

from answermatch.files.columns import ITEM_COLUMNS
from answermatch.files.reader import Reader

ROOT = Path(__file__).parent.parent


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def _own_reply_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("ANSWERMATCH_CACHE", str(tmp_path_factory.getbasetemp() / "caches" / f"{uuid.uuid4()}.sqlite"))


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command in this process, on an 80-column screen."""
    from answermatch.cli.main import run

    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def call(*arguments):
        code = run([str(argument) for argument in arguments])
        return Outcome(code, *capsys.readouterr())

    return call


@pytest.fixture
def save(tmp_path):
    """Write bytes, text, or a list of rows as JSONL, and return the path."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save):
    """Save content under a name and read its rows back."""
    return lambda name, content, columns=ITEM_COLUMNS, **options: list(
        Reader([save(name, content)], columns, **options)
    )


@pytest.fixture
def examples():
    return ROOT / "examples"


@pytest.fixture
def shared_data():
    """The folder of labelled sets beside the checkout. Skips the test where there is none."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("no labelled data beside this checkout")
    return folder
