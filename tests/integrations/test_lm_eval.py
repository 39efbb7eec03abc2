import json

import pytest

from answermatch import InputError
from answermatch.integrations.lm_eval import make_hook, process_results


@pytest.mark.parametrize(
    ("doc", "results", "metrics"),
    [
        ({"question": "Q", "answer": "2 + 2 = 4\n#### 4"}, ["So it is 4."], {"answermatch": 1}),
        ({"choices": ["Venus", "Mars"], "answer": 1}, ["The answer is (A)."], {"answermatch": 0}),
        ({"answer": "4"}, [["4", "5"]], {"answermatch": 0.5}),
        ({"answer": ""}, ["4"], {}),
    ],
)
def test_the_hook(doc, results, metrics):
    assert process_results(doc, results) == metrics


def test_settings():
    hook = make_hook(columns={"reference": "answer.aliases"}, metric="exact_match", kind="text")
    assert hook({"answer": {"aliases": ["Mumbai", "Bombay"]}}, ["Bombay"]) == {"exact_match": 1}


def test_likelihoods_are_refused():
    with pytest.raises(InputError, match="generate_until"):
        process_results({"answer": "4"}, [(-1.5, False), (-2.0, False)])


@pytest.mark.live
def test_the_real_harness_calls_the_hook_and_its_log_regrades(run_tool, cli, save, examples, tmp_path):
    # The dummy model answers "lol" to everything.
    docs = save("docs.jsonl", [{"question": "Q", "answer": answer} for answer in ("LOL", "4", "5", "")])
    task = (examples / "lm_eval" / "word_problems.yaml").read_text()
    save("tasks/task.yaml", task.replace("examples/lm_eval/questions.jsonl", str(docs)))
    flags = ["--include_path", tmp_path / "tasks", "--log_samples", "--output_path", tmp_path / "logs"]
    run_tool("-m", "lm_eval", "--model", "dummy", "--tasks", "word_problems", *flags)
    [results] = (tmp_path / "logs").rglob("results_*.json")
    assert json.loads(results.read_text())["results"]["word_problems"]["answermatch,none"] == pytest.approx(1 / 3)
    summary = cli("grade", tmp_path / "logs", "--json").json
    assert (summary["rows"], summary["errors"], summary["sections"]["logged"]["changed"]) == (4, 1, 0)
