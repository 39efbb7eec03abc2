import pickle

import pytest

from answermatch.files.jsontext import decode, encode


@pytest.mark.parametrize("number", ["0.50", "1e5", "1E999", "0.1234567890123456789012", "9" * 30, "9" * 5000])
def test_numbers_keep_their_digits(number):
    [value] = pickle.loads(pickle.dumps(decode(f"[{number}]")))
    assert str(value) == number
    assert encode([value]) == f"[{number}]".encode()


def test_a_kept_float_is_still_a_float():
    assert decode("0.50") == 0.5
    assert isinstance(decode("0.50"), float)


def test_what_python_writes_is_read_and_written_as_valid_json():
    assert encode(decode(r'[NaN, -Infinity, "a\ud83d", 0.50]')) == rb'[null,"-Infinity","a\ud83d",0.50]'


@pytest.mark.parametrize("depth", [300, 10_000])
def test_deep_nesting_names_the_limit(depth):
    with pytest.raises(ValueError, match="more than 200 levels"):
        decode("[" * depth + "]" * depth)
