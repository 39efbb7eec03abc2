import json

import pytest

pytestmark = pytest.mark.live
MODEL = ("--model", "hf:HuggingFaceTB/SmolLM2-135M-Instruct")


def test_from_sampling_through_construction_to_the_verifier(cli, examples, save, tmp_path):
    questions = save("questions.jsonl", "".join((examples / "pool_questions.jsonl").read_text().splitlines(True)[:2]))
    pools, picks = tmp_path / "pools.jsonl", tmp_path / "picks.jsonl"
    sampling = ("sample", questions, *MODEL, "--kind", "number", "--samples", 2, "--out", pools, "--json")
    assert cli(*sampling, "--max-tokens", 16, "--constrain").json["candidates"] == 4
    assert cli("construct", pools, "--json").json["given"]["well_formed"] >= 3
    assert cli(*sampling, "--max-tokens", 6).json["cut_off"] >= 3
    repair = ("--construct", "--repair-samples", 2, "--repair-tokens", 24)
    selecting = ("select", pools, *MODEL, *repair, "--selector", "verifier", "--out", picks, "--json")
    summary, written = cli(*selecting).json, picks.read_text()
    assert (summary["errors"], summary["scored"]) == (0, 2)
    assert all(0 < json.loads(line)["pick"]["score"] < 1 for line in written.splitlines())
    assert cli(*selecting, "--same-as", f"{picks}.manifest").json["usage"]["model"]["calls"] == 0
    assert picks.read_text() == written
