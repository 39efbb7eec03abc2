import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from answermatch.errors import InputError
from answermatch.models import Continuation, load_model
from answermatch.models.base import user_request
from tests.support.scripted import ScriptedModel

REQUEST = user_request("Is the sky blue?", max_tokens=1, top_logprobs=2)


@pytest.fixture
def sample(tmp_path):
    return Path(shutil.copy(Path(__file__).with_name("cache_v1.sqlite"), tmp_path))


def change(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def ask(path):
    return load_model(ScriptedModel("fresh"), cache=path).generate([REQUEST])[0].completions[0]


def test_a_version_1_cache_still_answers(sample):
    assert ask(sample).top_logprobs == {"Yes": -0.25, "No": -1.5}
    assert load_model(ScriptedModel(), cache=sample).score([Continuation("The sky is", " blue")])[0].logprob == -0.5


def test_a_damaged_entry_is_asked_for_again(sample):
    change(sample, "UPDATE replies SET reply = '{\"completions\": 3}'")
    assert ask(sample).text == "fresh"


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 2", "upgrade"), ("PRAGMA application_id = 7", "not an answermatch")],
)
def test_a_newer_or_foreign_database_is_refused(sample, statement, message):
    change(sample, statement)
    with pytest.raises(InputError, match=message):
        ask(sample)


@pytest.mark.parametrize("path", ["rows.jsonl", ".", "rows.jsonl/cache"])
def test_an_unusable_path_is_refused_before_any_call(tmp_path, path):
    (tmp_path / "rows.jsonl").write_text('{"response": "precious"}\n')
    inner = ScriptedModel()
    with pytest.raises(InputError, match="name another with --cache"):
        load_model(inner, cache=tmp_path / path).generate([REQUEST])
    assert not inner.requests
    assert "precious" in (tmp_path / "rows.jsonl").read_text()
