"""A program written against a release keeps working."""

import json
from pathlib import Path

import pytest

from tests.release import surface

RELEASES = {path.parent.name: json.loads(path.read_text()) for path in Path(__file__).parent.glob("*/surface.json")}
pytestmark = pytest.mark.parametrize("released", RELEASES.values(), ids=RELEASES)


def test_names_and_arguments_stay(released):
    now = surface.names()
    assert released["names"].keys() <= now.keys()
    for name, parameters in released["names"].items():
        for parameter, (position, is_optional) in parameters.items():
            assert parameter in now[name], name
            assert position in (None, now[name][parameter][0]), (name, parameter)
            assert now[name][parameter][1] >= is_optional, (name, parameter)
        assert all(is_optional for new, (_, is_optional) in now[name].items() if new not in parameters), name


def test_commands_and_flags_stay(released, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    now = surface.flags()
    assert {name: set(flags) - set(now[name]) for name, flags in released["flags"].items()} == {
        name: set() for name in released["flags"]
    }


def test_json_keys_stay(released):
    now = surface.json_keys()
    lost = {line: set(keys) - set(now[line]) for line, keys in released["json_keys"].items()}
    assert {line: keys for line, keys in lost.items() if keys} == {}
