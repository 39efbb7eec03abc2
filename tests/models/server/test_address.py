import pytest

from answermatch.errors import InputError
from answermatch.models.server.address import base_url, find_key


@pytest.mark.parametrize(
    "url", ["http://localhost:8000", "http://localhost:8000/v1/", "http://localhost:8000/v1/chat/completions"]
)
def test_pasted_urls_give_one_base(url):
    assert base_url(url) == "http://localhost:8000/v1"


@pytest.mark.parametrize(
    "url", ["http://me:hush@localhost/v1", "http://localhost/v1?key=hush", "http://localhost:hush"]
)
def test_a_secret_in_a_url_is_refused_and_not_repeated(url):
    with pytest.raises(InputError) as raised:
        base_url(url)
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("https://api.openai.com/v1", "one"),
        ("http://localhost:8000/v1", "one"),
        ("https://openrouter.ai/api/v1", "two"),
        ("https://models.example/v1", ""),
    ],
)
def test_one_providers_key_is_not_chosen_for_another(url, key, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "one\n")
    monkeypatch.setenv("OPENROUTER_API_KEY", "two")
    assert find_key(url, None)[1] == key


def test_a_key_given_in_place_of_a_variable_is_not_repeated():
    with pytest.raises(InputError) as raised:
        find_key("http://localhost/v1", "sk-hush")
    assert "hush" not in str(raised.value)
