import json
import os

import pytest

from answermatch.errors import InputError
from answermatch.files.writer import open_writer


@pytest.mark.parametrize("name", ["out.jsonl", "out.json", "out.csv", "out.jsonl.gz"])
@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_a_failure_leaves_the_earlier_result_and_nothing_else(save, tmp_path, name, failure):
    earlier = save(name, "earlier")
    with pytest.raises(failure), open_writer(earlier) as writer:
        writer.write({"a": 1})
        raise failure
    assert earlier.read_text() == "earlier"
    assert os.listdir(tmp_path) == [name]


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_never_replaced(save, tmp_path, link):
    source = save("in.jsonl", "rows")
    link(source, tmp_path / "other.jsonl")
    with pytest.raises(InputError, match="overwrite the input"), open_writer(tmp_path / "other.jsonl", [source]):
        pass


def test_a_link_and_its_permissions_are_kept(save, tmp_path):
    target = save("target.json", "earlier")
    target.chmod(0o600)
    (tmp_path / "link.json").symlink_to(target)
    with open_writer(tmp_path / "link.json"):
        pass
    assert json.loads(target.read_text()) == []
    assert target.stat().st_mode & 0o777 == 0o600


def test_a_named_pipe_is_written_in_place(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    end = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with open_writer(tmp_path / "pipe") as writer:
        writer.write({"a": 1})
    assert os.read(end, 100) == b'{"a":1}\n'
    os.close(end)


def test_a_table_has_every_column_and_no_formulas(tmp_path):
    with open_writer(tmp_path / "out.csv") as writer:
        writer.write({"a": "=1+1", "verdict": {"format": 1}})
        writer.write({"a": -5, "b": ["x"]})
    assert (tmp_path / "out.csv").read_text() == 'a,b,verdict.format\n\'=1+1,,1\n-5,"[""x""]",\n'


@pytest.mark.parametrize(("name", "cause"), [("no/out.jsonl", "does not exist"), (".", "a file"), ("a.xlsx", "use")])
def test_an_unusable_destination_names_the_fix(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause), open_writer(tmp_path / name):
        pass
    assert os.listdir(tmp_path) == []


def test_a_guarded_table_reads_back_as_it_was(read, tmp_path):
    row = {"reference": "-x + 1", "response": "'=1"}
    with open_writer(tmp_path / "out.csv") as writer:
        writer.write(row)
    assert read("copy.csv", (tmp_path / "out.csv").read_bytes())[0].given == row


def test_a_draft_is_removed_only_once_its_run_is_dead(save, tmp_path):
    abandoned = save(".out.jsonl.part", "half")
    with open_writer(tmp_path / "out.jsonl") as first:
        first.write({"pad": "x" * 1_000_000})  # more than any Python buffers
        assert abandoned.read_text().startswith('{"pad"')
        with open_writer(tmp_path / "out.jsonl"):
            pass
    assert os.listdir(tmp_path) == ["out.jsonl"]
