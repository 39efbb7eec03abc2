import gzip
import json

import pytest

from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.files.reader import Reader

NAME = "samples_sums_2026-01-05T09-30-00.000000.jsonl"


def generated(doc_id=0, responses=("It is 4.",), target="4", doc=None, filter_="none", **metrics):
    metrics = metrics or {"exact_match": 0.0}
    return {
        "doc_id": doc_id,
        "doc": doc or {"question": "2 + 2?"},
        "target": target,
        "arguments": {"gen_args_0": {"arg_0": "Q: 2 + 2?", "arg_1": {}}},
        "resps": [list(responses)],
        "filtered_resps": ["[invalid]"],
        "filter": filter_,
        "metrics": list(metrics),
        **metrics,
    }


def ranked(logprobs, target, **metrics):
    """`logprobs` has an entry for each option."""
    pairs = list(logprobs.items()) if isinstance(logprobs, dict) else logprobs
    scored = [[str(logprob), "False"] for _, logprob in pairs]
    return generated(target=target, **metrics) | {
        "arguments": {f"gen_args_{at}": {"arg_0": "Q", "arg_1": f" {text}"} for at, (text, _) in enumerate(pairs)},
        "resps": [[pair] for pair in scored],
        "filtered_resps": scored,
    }


def test_each_question_counts_once_with_the_scores_of_every_filter(read):
    lines = [generated(i, filter_=name, exact_match=hit) for name, hit in (("strict", 0), ("loose", 1)) for i in (0, 1)]
    rows = read(NAME, lines)
    assert [row.fields["item"] for row in rows] == ["sums/0", "sums/1"]
    assert rows[0].fields["response"] == "It is 4."
    assert rows[0].fields["logged"] == {
        "tool": "lm-eval",
        "score": 0,
        "scores": {"exact_match,strict": 0, "exact_match,loose": 1},
        "answer": "[invalid]",
    }


def test_joined_files_keep_questions_that_share_a_number(read):
    assert len(read("all.jsonl", [generated(), generated(target="5"), generated(doc={"question": "1 + 3?"})])) == 3


def test_repeats_are_one_row_and_a_pool(read):
    [row] = read(NAME, [generated(responses=("4", "5"))])
    assert (row.fields["response"], row.fields["candidates"]) == ("4", ["4", "5"])


@pytest.mark.parametrize(
    ("target", "reference"), [("['Bombay', 'Mumbai']", ["Bombay", "Mumbai"]), ("[1, 2]", "[1, 2]")]
)
def test_a_list_of_targets_is_read_back_from_its_text(read, target, reference):
    assert read(NAME, [generated(target=target)])[0].fields["reference"] == reference


@pytest.mark.parametrize(
    ("sample", "reference", "pick"),
    [
        (ranked({"red": -2, "green": -1}, "0", acc=0.0), "A", "B"),
        (ranked({"red": -2, "green": -1}, "green", acc=1.0), "B", "B"),
        (ranked({"red": -2, "green": -1, "blue": -3}, "[0, 1]", acc=1.0), "B", "B"),
        (ranked({"red": "nan", "green": -9}, "0", acc=0.0), "A", "B"),
        (ranked({"red": -2, "ultramarine": -3}, "1", acc_norm=1.0), "B", "B"),
        (ranked({"red": -2, "ultramarine": -3}, "1", acc_norm=1.0, acc=0.0), "B", "A"),
        (ranked({"1": -1, "2": -2}, "1", acc=1.0), "A", "A"),
        (ranked({"1": -1, "2": -2}, "1", acc=0.0), "B", "A"),
        (ranked([("a", -2), ("b", -3), ("a", -9), ("b", -1)], "0", acc=1.0, acc_mutual_info=1.0), "A", "A"),
    ],
)
def test_the_likeliest_option_is_the_response(read, sample, reference, pick):
    [row] = read(NAME, [sample])
    assert (row.fields["reference"], row.fields["response"]) == (reference, f"Answer: {pick}")
    assert row.fields["logged"]["score"] == (reference == pick)


def test_an_old_log_is_an_array_with_lists_of_arguments(read):
    sample = {"doc_id": 0, "doc": {}, "target": 1, "arguments": [["Q", " a"], ["Q", " b"]], "acc": 1.0}
    sample |= {"resps": [[[-2.0, False]], [[-1.0, False]]], "filtered_resps": [[-2.0, False], [-1.0, False]]}
    [row] = read("old.jsonl.gz", gzip.compress(json.dumps([sample], indent=2).encode()))
    assert (row.fields["reference"], row.fields["logged"]["scores"]) == ("B", {"acc": 1})


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        (ranked({"word": -1}, "word", perplexity=-1, acc=0), "probability of a text"),
        (generated(responses=["-80.5"], word_perplexity=[-80.5, 12]), "probability of a text"),
        (ranked({"a": -1, "b": -2}, "0", acc=0.73), "probability of a text"),
        (ranked([("end", -1), ("end", -2)], "end", acc=1), "varies the context"),
        (generated(prompt_level_strict_acc=True), "runs checks"),
        ({"results": {}, "n-shot": {}, "configs": {}}, "lm-eval's summary"),
    ],
)
def test_what_cannot_be_regraded_is_refused_with_its_cause(read, sample, cause):
    with pytest.raises(InputError, match=cause):
        read(NAME, [sample])


def test_a_misshapen_sample_costs_only_its_row(read):
    rows = read(NAME, [generated(), generated(1) | {"resps": []}, ranked({"a": -1, "b": -2}, "7", acc=0)])
    assert [bool(row.problem) for row in rows] == [False, True, True]


def test_a_folder_skips_the_summary_and_takes_its_model(save, tmp_path, caplog):
    caplog.set_level("INFO")
    save(f"run/{NAME}", [generated()])
    save("run/results_2026-01-05T09-30-00.000000.json", json.dumps({"results": {}, "n-shot": {}, "model_name": "m"}))
    assert [row.fields["model"] for row in Reader([tmp_path], ITEM_COLUMNS)] == ["m"]
    assert "lm-eval's summary" in caplog.text


def test_mapping_the_response_reads_the_log_as_a_plain_file(read):
    columns = Columns(ITEM_COLUMNS.required, mapping={"response": "filtered_resps.0"})
    assert read(NAME, [generated()], columns)[0].fields["response"] == "[invalid]"


def test_drop_keeps_its_answers_in_the_document(read):
    doc = {"question": "Who scored?", "answers": [["Ann", "Bo"], ["two"], [""]]}
    [row] = read(NAME, [generated(target="number,date,spans,worker_id,hit_id", doc=doc)])
    assert row.fields["reference"] == ["Ann, Bo", "two"]
