import math
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
import safetensors.numpy

import answermatch as am
from answermatch.match.estimate import Weights
from answermatch.match.judges import local
from answermatch.match.judges.small import adapter, encoder
from answermatch.match.judges.small.pairs import Pair, pair
from answermatch.models.base import Likelihood
from tests.support.scripted import ScriptedModel

DOUBTFUL = {
    "question": "What does a cobbler mend?",
    "reference": "old shoes and boots",
    "response": "old footwear and boots",
}
OWN = adapter.Adapter({"head.bias": np.ones(64, np.float16)}, Weights({"estimate": 0.5, "margin": 1.0}))


def scripted(margin):
    model = ScriptedModel(likelihood=lambda asked: -math.log1p(math.exp(-margin(asked.context))))
    return local.LocalMatcher(am.load_model(model, cache=False), OWN), model


def graded(margin, *rows):
    matcher, model = scripted(lambda _: margin)
    return am.Grader(matcher=matcher).grade_many(rows), model


@pytest.mark.parametrize("margin", [4.6, -4.6, 25.0])
def test_the_margin_moves_the_score_and_is_never_sure(margin):
    [verdict], _ = graded(margin, DOUBTFUL)
    assert (verdict.status, verdict.decided_by, verdict.correct) == ("undecided", "local", margin > 0)
    assert verdict.details == {"estimate": am.grade(**DOUBTFUL).score, "margin": margin}
    assert 0 < verdict.score < 1


def test_decided_rows_and_numbers_are_not_sent():
    rows = [{"reference": "Paris", "response": "It is Paris."}, {"reference": "2/3", "response": "0.67"}]
    verdicts, model = graded(5, *rows)
    assert (verdicts, model.continuations) == (am.Grader().grade_many(rows), [])


def test_a_value_among_words_is_shown_with_them_and_without_the_reasoning():
    response = "<think>Or 9?</think>The hosts scored 21 points and the guests 14."
    [verdict], model = graded(5, {"question": "What did the visitors score?", "reference": "14", "response": response})
    [shown] = model.continuations
    assert shown.context.endswith("Answer: The hosts scored 21 points and the guests 14.")
    assert (verdict.status, verdict.decided_by, verdict.correct) == ("undecided", "local", True)


def test_a_failed_call_is_an_error_and_not_a_wrong_answer():
    matcher, model = scripted(None)
    model.score = lambda asked: [Likelihood(error="out of memory")] * len(asked)
    verdict = am.Grader(matcher=matcher).grade(**DOUBTFUL)
    assert (verdict.status, verdict.score) == ("error", None)


def test_local_chooses_the_rows_for_a_larger_model():
    first, _ = scripted(lambda premise: 0.5 if "clocks" in premise else 8)
    large = am.load_matcher(ScriptedModel("<verdict>0</verdict>"), cache=False)
    rows = [DOUBTFUL, DOUBTFUL | {"response": "old clocks"}]
    result = am.evaluate(rows, matcher=large, budget=1, matcher_first=first)
    assert [(each.decided_by, each.correct) for each in result.verdicts] == [("local", True), ("matcher", False)]
    assert OWN.fingerprint in result.signature


def test_a_long_row_is_cut_to_what_bears_on_the_reference():
    filler = "Many things might be said of this. " * 20
    shown = pair(
        filler + "Which organ makes the hormone insulin?", f"Look. {filler}It is the pancreas. {filler}", ["pancreas"]
    )
    assert shown.premise.startswith("Which organ makes the hormone insulin? Answer: Look.")
    assert "It is the pancreas." in shown.premise
    assert len(" ".join(shown).split()) < 95


def test_each_part_of_a_reference_finds_its_sentence_in_a_long_answer():
    moves = "It moves by a flagellum, and that flagellum is long, and it moves well with it. "
    answer = f"Consider this. {moves * 9}It divides by fission. {moves * 9}It feeds on light. {moves * 9}"
    shown = pair("Describe the organism.", answer, ["moves by a flagellum, feeds on light, divides by fission"])
    assert all(each in shown.premise for each in ("flagellum", "divides by fission", "feeds on light"))


@pytest.mark.parametrize("answer", ["word " * 500_000, "x" * 2_000_000, "\ud800", "**", ". " * 100_000], ids=len)
def test_any_answer_gives_a_short_encodable_pair(answer):
    assert len("".join(pair(answer, answer, [answer, "a"])).encode()) < 8_000


def test_the_nearest_aliases_are_shown():
    aliases = [f"Alias number {n} of many" for n in range(50)] + ["Sunset Boulevard"]
    assert pair("", "It was Sunset Blvd.", aliases).hypothesis.startswith("The answer is Sunset Boulevard")


def test_an_adapter_file_joins_the_signature_and_needs_no_model_to_load(tmp_path):
    (path := tmp_path / "own.safetensors").write_bytes(OWN.to_bytes({}))
    grader = pickle.loads(pickle.dumps(am.Grader(matcher=f"local:{path}")))
    assert grader.signature.endswith(f"matcher:local,adapter={OWN.fingerprint}")
    assert grader.signature != am.Grader(matcher="local").signature
    assert adapter.SHIPPED.stat().st_size < 15e6


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no such adapter file"),
        (b"", "damaged"),
        (OWN.to_bytes({})[:-9], "damaged"),
        (OWN.to_bytes({})[:-1] + b"\x01", "damaged"),
        (OWN.to_bytes({}).replace(b"0.5", b"0.7"), "damaged"),
        (pickle.dumps({"head.bias": [1]}), "not an adapter"),
        (safetensors.numpy.save(dict(OWN.tensors)), "not an adapter"),
        (OWN.to_bytes({}).replace(b'format\\": 1', b'format\\": 2'), "upgrade answermatch"),
    ],
    ids=["missing", "empty", "cut", "a changed tensor", "a changed join", "a pickle", "another model", "newer"],
)
def test_a_bad_adapter_is_refused(cli, tmp_path, content, message):
    if content is not None:
        (tmp_path / "own").write_bytes(content)
    outcome = cli("check", "a", "--reference", "b", "--matcher", f"local:{tmp_path / 'own'}")
    assert outcome.code == 2
    assert message in outcome.err


def test_a_dry_run_needs_no_download(cli, save):
    outcome = cli("grade", save("rows.jsonl", [DOUBTFUL] * 2), "--matcher", "local", "--dry-run", "--json")
    assert outcome.json["sections"]["matcher"]["calls"] == 1


def lesson_rows(count, **fields):
    return [DOUBTFUL | {"question": f"What does cobbler {n} mend?"} | fields for n in range(count)]


@pytest.mark.parametrize(
    ("rows", "matcher", "message"),
    [
        (lesson_rows(49, label=1), "local", "there are 49 from 49"),
        (lesson_rows(60, label=1), "local", "the same label"),
        (lesson_rows(60, verdict={"status": "correct", "score": 1.0, "decided_by": "matcher"}), "local", "same label"),
        (lesson_rows(60, verdict={"status": "undecided", "score": 0.9, "decided_by": "local"}), "local", "are 0 from"),
        (lesson_rows(60, label=1), "hf:x", "only `local` can be trained"),
    ],
)
def test_fit_refuses_what_cannot_teach(cli, save, tmp_path, rows, matcher, message):
    outcome = cli("fit", save("rows.jsonl", rows), "--matcher", matcher, "--out", tmp_path / "own")
    assert (outcome.code, (tmp_path / "own").exists()) == (2, False)
    assert message in outcome.err


@pytest.mark.live
def test_the_network_computes_what_transformers_does():
    import torch
    import transformers

    both = [Pair("Who? Answer: Bob " * 30, "The answer is Al"), Pair("Answer: a heart attack", "It is an infarction")]
    theirs = transformers.AutoModelForSequenceClassification.from_pretrained(
        adapter.BASE, revision=adapter.REVISION, dtype=torch.float32
    )
    # Where a CPU lacks bfloat16 it is very slow, so that gets only the short pair.
    for is_coarse, error, pairs in ((False, 0.001, both), (True, 0.1, both[1:])):
        ours = encoder.load_network("cpu", is_coarse)
        ours.adapt(ours.new_adapter(2, 4, 0))
        logits = [theirs(torch.tensor([ids])).logits[0].detach() for ids in ours.tokens(pairs)]
        wanted = [float(each @ torch.tensor([0.4, -0.2, -0.2])) for each in logits]
        assert [margin for _, margin, _ in sorted(ours.scored(pairs, 2))] == pytest.approx(wanted, abs=error)


@pytest.mark.live
def test_the_shipped_model_knows_a_paraphrase():
    row = {"question": "What happens to the price?", "reference": "it rises"}
    responses = ["It goes up", "It goes down", "The price goes down. " * 2_000]
    verdicts = am.Grader(matcher="local").grade_many([row | {"response": each} for each in responses])
    assert [verdict.correct for verdict in verdicts] == [True, False, False]
    assert verdicts[0].decided_by == "local"


@pytest.mark.live
def test_fit_learns_a_large_models_verdicts(cli, save, tmp_path):
    """This teacher accepts what the shipped model rejects, so only training can agree with it."""
    rows = [
        {"question": f"Code {n}?", "reference": "green light", "response": response}
        | {"verdict": {"status": status, "score": float(status == "correct"), "decided_by": "matcher"}}
        for n in range(28)
        for response, status in (("a crimson lamp", "correct"), ("an emerald lamp", "incorrect"))
    ]
    outcome = cli("fit", save("rows.jsonl", rows), "--matcher", "local", "--out", tmp_path / "own", "--json")
    assert outcome.code == 0, outcome.err
    found = outcome.json
    assert (found["improves"], found["held_out_questions"], found["trained_rows"]) == (True, 7, 42)
    assert found["after"]["accuracy"] > found["before"]["accuracy"]
    taught, shipped = (am.Grader(matcher=name) for name in (f"local:{tmp_path / 'own'}", "local"))
    assert found["fingerprint"] in taught.signature
    assert taught.grade_many(rows[:1])[0].details["margin"] > shipped.grade_many(rows[:1])[0].details["margin"] + 1


@pytest.mark.live
def test_no_download_is_a_clear_error(tmp_path):
    command = [sys.executable, "-m", "answermatch", "check", "old footwear", "--reference", "worn shoes"]
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    done = subprocess.run([*command, "--matcher", "local", "--no-cache"], env=offline, capture_output=True, text=True)
    assert done.returncode == 2
    assert "cannot be downloaded" in done.stderr
    assert "Traceback" not in done.stderr
