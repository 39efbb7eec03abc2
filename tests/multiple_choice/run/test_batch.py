import pytest

from answermatch.errors import InputError
from answermatch.files.logs.openai_batch import BatchResult
from answermatch.models.base import user_request
from answermatch.multiple_choice.run import batch


def test_ids_stay_what_they_were_in_version_1():
    assert (
        batch.custom_id(user_request("What is 2 + 2?", max_tokens=9))
        == "answermatch-1-b3f9959cc2a6e4777f98bb9eab2578b5"
    )


def test_ids_from_a_newer_version_are_refused():
    with pytest.raises(InputError, match="newer answermatch"):
        batch.BatchModel("m", {"answermatch-2-ab": BatchResult("answermatch-2-ab")})


def test_a_large_batch_is_split_and_equal_requests_go_once(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "MAX_LINES", 2)
    model = batch.BatchModel("m", {})
    model.generate([user_request(text) for text in "abcab"])
    model.write_pending(str(tmp_path / "asks.jsonl"), [])
    counts = {path.name: len(path.read_text().splitlines()) for path in tmp_path.iterdir()}
    assert counts == {"asks.jsonl": 2, "asks-2.jsonl": 1}
