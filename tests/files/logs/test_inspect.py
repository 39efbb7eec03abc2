import importlib
import io
import json
import struct
import sys
import warnings
import zipfile
import zlib

import pytest

from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS
from answermatch.files.reader import Reader

zstd = importlib.import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")

HEADER = {"version": 2, "status": "success", "eval": {"task": "sums", "task_id": "t1", "model": "mock/m"}}


def sample(number=1, text="4", epoch=1, stop_reason="stop", **more):
    choice = {"message": {"role": "assistant", "content": text}, "stop_reason": stop_reason}
    scores = {"match": {"value": "C", "answer": "4"}}
    return {
        "id": number,
        "epoch": epoch,
        "input": "2 + 2?",
        "target": "4",
        "output": {"choices": [choice]},
        "scores": scores,
    } | more


def entries(*samples):
    return [("header.json", HEADER), *((f"samples/{one['id']}_epoch_{one['epoch']}.json", one) for one in samples)]


def deflated(named):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, warnings.catch_warnings(action="ignore"):
        for name, value in named:
            archive.writestr(name, json.dumps(value))
    return file.getvalue()


def in_zstandard_frames(named):
    body = index = b""
    for name, value in named:
        data = json.dumps(value).encode()
        packed = zstd.compress(data[:20]) + zstd.compress(data[20:])
        fields = struct.pack("<5H3I2H", 63, 0, 93, 0, 33, zlib.crc32(data), len(packed), len(data), len(name), 0)
        index += b"PK\1\2?\0" + fields + struct.pack("<3H2I", 0, 0, 0, 0, len(body)) + name.encode()
        body += b"PK\3\4" + fields + name.encode() + packed
    return body + index + b"PK\5\6" + struct.pack("<4H2IH", 0, 0, len(named), len(named), len(index), len(body), 0)


def as_json(*samples):
    return json.dumps(HEADER | {"samples": samples, "reductions": [{"samples": samples}]}, indent=2)


SAMPLES = [sample(1), sample(2, "5"), sample(10), sample(1, epoch=2)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", as_json(*SAMPLES)),
        ("a.eval", deflated([*entries(*reversed(SAMPLES)), ("summaries.json", SAMPLES)])),
        ("no-suffix", in_zstandard_frames(entries(*SAMPLES))),
    ],
    ids=["json", "deflate", "zstandard"],
)
def test_every_container_gives_the_same_rows(read, name, content):
    rows = [row.fields for row in read(name, content)]
    assert [(row["id"], row["epoch"], row["response"]) for row in rows] == [
        (1, 1, "4"),
        (2, 1, "5"),
        (10, 1, "4"),
        (1, 2, "4"),
    ]
    assert rows[0]["logged"] == {"tool": "Inspect", "score": 1, "scores": {"match": 1}, "answer": "4"}
    assert (rows[0]["item"], rows[0]["model"], rows[0]["question"]) == ("sums/1", "mock/m", "2 + 2?")


def test_the_later_of_two_entries_wins(read):
    assert [row.fields["response"] for row in read("a.eval", deflated(entries(sample(), sample(text="5"))))] == ["5"]


def test_a_chunked_sample_finds_its_attachments(read):
    folder = "samples/1_epoch_1"
    parts = [(f"{folder}/sample.json", sample(text="attachment://1")), (f"{folder}/attachments/0.json", ["a", "b"])]
    [row] = read("a.eval", deflated([*entries(), *parts, (f"{folder}/metadata.json", {})]))
    assert row.fields["response"] == "b"


def test_reasoning_is_left_out_and_a_cut_is_kept(read):
    content = [{"type": "reasoning", "reasoning": "It is 4."}, {"type": "text", "text": "So"}]
    asked = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Sum?"}]
    [row] = read("a.json", as_json(sample(text=content, stop_reason="max_tokens", input=asked)))
    assert [row.fields[name] for name in ("response", "finish_reason", "question")] == ["So", "length", "Sum?"]


def test_scores_of_every_shape(read):
    values = {"unscored": float("nan"), "partial": "P", "parts": {"a": True, "b": 7}, "list": [1]}
    [row] = read("a.json", as_json(sample(scores={name: {"value": value} for name, value in values.items()})))
    assert row.fields["logged"]["scores"] == {"partial": 0.5, "parts.a": 1}


def test_a_failed_sample_is_an_error_and_stays_one_in_a_verdict_file(cli, save, tmp_path):
    log = save("a.json", as_json(sample(), sample(2, error={"message": "timed out"})))
    for source, out in ((log, "first.csv"), (tmp_path / "first.csv", "second.jsonl")):
        outcome = cli("grade", source, "--json", "--out", tmp_path / out)
        assert (outcome.code, outcome.json["accuracy"], outcome.json["errors"]) == (3, 1, 1)
        assert "the sample failed: timed out" in outcome.err


def test_a_retry_or_a_converted_copy_counts_nothing_twice(save, tmp_path):
    save("1.eval", deflated(entries(sample(1))))
    save("2.eval", deflated(entries(sample(1), sample(2))))
    save("2.json", as_json(sample(1), sample(2)))
    save("listing.json", json.dumps({"1.eval": {"task": "sums"}}))
    assert [row.fields["id"] for row in Reader([tmp_path], ITEM_COLUMNS)] == [1, 2]


def test_a_damaged_entry_costs_only_its_row(read):
    content = in_zstandard_frames(entries(sample(1), sample(2)))
    at = content.index(b"\x28\xb5\x2f\xfd", content.index(b"samples/1"))
    rows = read("a.eval", content[:at] + b"oops" + content[at + 4 :])
    assert "cannot be unpacked" in rows[0].problem
    assert rows[1].problem is None


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", json.dumps(HEADER | {"status": "error"}), "no samples; its status is 'error'"),
        ("a.eval", deflated(entries()), "no samples"),
        ("a.eval", deflated(entries(sample()))[:-30], "cut short"),
        ("a.eval", deflated([("other.txt", "")]), "not an Inspect log"),
    ],
    ids=range(4),
)
def test_an_unusable_log_names_the_cause(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)
