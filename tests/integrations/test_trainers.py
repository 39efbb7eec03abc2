"""Each trainer's way of calling a reward, without the trainer. test_live_trainers.py uses the real ones."""

import asyncio
import importlib.util
import pickle
from enum import Enum
from types import SimpleNamespace

import numpy as np
import pytest

from answermatch import InputError
from answermatch.integrations import common, openrlhf, slime, trl, verl
from tests.support.programs import RUNNING
from tests.support.server import StandInServer

RIGHT, WRONG, OPEN = "So \\boxed{0.5}.", "So \\boxed{2}.", "<think>It is \\boxed{0.5}"
CHAT = "<|im_start|>system\nAnswer as in \\boxed{4}.<|im_end|>\n<|im_start|>user\n%s<|im_end|>\n<|im_start|>assistant\n"
Status = Enum("Status", {"COMPLETED": "completed", "TRUNCATED": "truncated"})


@pytest.fixture(autouse=True)
def _no_warning_given_yet():
    common.warn_once.cache_clear()


def sample(response, label="1/2", **others):
    return SimpleNamespace(**{"prompt": "Halve 1.", "response": response, "label": label, "metadata": {}} | others)


def every_reward(response, reference, **settings):
    return [
        *trl.Reward(**settings)(prompts=["Q"], completions=[response], answer=[reference]),
        verl.compute_score("s", response, reference, **settings)["score"],
        *openrlhf.Reward(**settings)(["Q" + response], ["Q"], [reference])["rewards"],
        asyncio.run(slime.reward(SimpleNamespace(answermatch=settings), sample(response, reference, prompt="Q"))),
    ]


@pytest.mark.parametrize(
    ("response", "settings", "paid"),
    [
        (RIGHT, {}, 1),
        (WRONG, {}, 0),
        ("So it is 0.5", {}, 0),
        ("So it is 0.5", {"strict": False}, 1),
        ("\\boxed{0.51}", {"tolerance": 0.05}, 1),
        (RIGHT, {"prefill": "<think>"}, 0),
        (RIGHT, {"format_weight": 0.25}, 1),
        (WRONG, {"format_weight": 0.25}, 0.25),
        ("\\boxed{2} \\boxed{0.5}", {"format_weight": 0.25}, 0),
        (OPEN, {"format_weight": 0.25}, 0),
    ],
)
def test_every_trainer_takes_the_same_settings(response, settings, paid):
    assert every_reward(response, "1/2", **settings) == [paid] * 4


@pytest.mark.parametrize(("body", "paid"), [("2 * x", 1), ("x + 2", 0)])
def test_every_trainer_runs_tests(body, paid):
    tests = "assert double(2) == 4\nassert double(3) == 6"
    assert every_reward(f"```python\ndef double(x):\n    return {body}\n```", tests, **RUNNING) == [paid] * 4


def test_tests_that_are_not_run_get_a_warning(caplog):
    extras = {"test_list": ["assert f(2) == 4"]}
    assert verl.compute_score("s", "def f(x): return x + x", "def f(x): return 2 * x", extras)["score"] == 0
    assert "run_tests=True" in caplog.text
    with pytest.raises(InputError, match="run_tests=True"):
        trl.reward(completions=["def f(x): return x + x"], test_list=[extras["test_list"]])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"tolerence": 0.1}, "did you mean tolerance"),
        ({"Strict": False}, "did you mean strict"),
        ({"format_weight": 2}, "from 0 to 1"),
        ({"matcher_model": "m"}, "needs matcher"),
    ],
)
def test_a_bad_setting_is_refused(settings, cause):
    for start in (
        lambda: trl.Reward(**settings),
        lambda: openrlhf.Reward(**settings),
        lambda: verl.compute_score("s", RIGHT, "1/2", **settings),
        lambda: asyncio.run(slime.reward(SimpleNamespace(answermatch=settings), sample(RIGHT))),
    ):
        with pytest.raises(InputError, match=cause):
            start()


def test_verl_may_add_keywords_of_its_own(caplog):
    assert verl.compute_score("s", RIGHT, "1/2", reward_router_address="", reward_model_tokenizer=None)["score"] == 1
    assert not caplog.text
    assert verl.compute_score("s", RIGHT, "1/2", global_step=3)["score"] == 1
    assert "'global_step', and ignores it" in caplog.text


def test_verl_batch_manager_gets_a_list():
    results = verl.compute_score(
        data_sources=np.array(["s"] * 3, dtype=object),
        solution_strs=[RIGHT, WRONG, RIGHT],
        ground_truths=["1/2", "1/2", None],
        extra_infos=np.array([{"index": 0}, None, "{"], dtype=object),
    )
    assert [(result["score"], result["error"]) for result in results] == [(1, 0), (0, 0), (0, 1)]


def test_verl_prime_manager_pickles_the_function_and_wants_a_number():
    spec = importlib.util.spec_from_file_location("custom_module", verl.__file__)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    result = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(module.compute_score))("s", RIGHT, "1/2", None)))
    assert (result[0], float(result), 0 in result) == (1, 1, False)


def test_verl_takes_a_matcher_and_asks_it_once(tmp_path):
    with StandInServer("<verdict>1</verdict>") as server:
        settings = {"matcher": server.url, "matcher_model": "m", "cache": str(tmp_path / "replies.sqlite")}
        scores = [verl.compute_score("s", "Answer: the red planet", "Mars", **settings)["score"] for _ in range(2)]
    assert (scores, len(server.bodies)) == ([1, 1], 1)


def test_trl_logs_the_shares_of_lost_rows():
    logged = {}
    completions = [RIGHT, OPEN, "", RIGHT]
    rewards = trl.reward(completions=completions, answer=["1/2"] * 3 + [None], log_metric=logged.__setitem__)
    assert rewards == [1, 0, 0, None]
    shares = {"correct": 0.25, "cut_off": 0.25, "no_answer": 0.25, "undecided": 0, "error": 0.25}
    assert logged == {f"answermatch/{name}": share for name, share in shares.items()}


@pytest.mark.parametrize("truth", [{"style": "rule", "ground_truth": "B"}, '{"ground_truth": "B"}'])
def test_trl_takes_a_data_set_made_for_verl(truth):
    extras = [{"choices": ["Venus", "Mars"]}]
    assert trl.reward(prompts=["Q"], completions=["Answer: Mars"], reward_model=[truth], extra_info=extras) == [1]


@pytest.mark.parametrize(
    "prompt",
    [
        None,
        7,
        [],
        ["Q"],
        [[1, 2]],
        {"role": "user", "content": "Q"},
        [{"content": None}],
        [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": "Q"}]}],
        [{"role": "user", "content": "Q"}, {"role": "assistant", "content": [{"type": "text", "text": "Well,"}]}],
    ],
)
def test_trl_takes_odd_prompts_and_extras(prompt):
    extras = {"image": [object()], "pixels": np.zeros((1, 2)), "scalar": np.float32(1), "tags": {"a"}, "none": None}
    assert trl.reward(prompts=[prompt], completions=[RIGHT], answer=["1/2"], **extras) == [1]
    assert trl.format_reward(prompts=[prompt], completions=[RIGHT], **extras) == [1]


@pytest.mark.parametrize(
    ("completion", "marks", "reasons"),
    [
        (WRONG, 1, 0),
        ("<think>Hm.</think><answer>3</answer>", 1, 1),
        ("<think> </think>\\boxed{3}", 1, 0),
        ("Well. <think>Hm.</think>\\boxed{3}", 1, 0),
        ("<think>A.</think><think>B.</think>\\boxed{3}", 1, 0),
        ([{"role": "assistant", "reasoning_content": "Hm.", "content": "\\boxed{3}"}], 1, 1),
        ("<think>Hm.</think>It must be 3.", 0, 0),
        ("\\boxed{}", 0, 0),
        ("\\boxed{3} \\boxed{4}", 0, 0),
        (OPEN, 0, 0),
        (None, 0, 0),
    ],
)
def test_the_format_reward_needs_no_reference(completion, marks, reasons):
    assert trl.format_reward(completions=[completion]) == [marks]
    assert trl.FormatReward(reasoning=True)(completions=[completion]) == [reasons]


@pytest.mark.parametrize(("response", "well_formed"), [('{"a": 2}', 1), ("{'a': 2,", 0), ("No.", 0)])
def test_a_structured_answer_is_well_formed_if_it_parses(response, well_formed):
    result = verl.compute_score("s", response, {"a": 1}, format_weight=0.5)
    assert (result["acc"], result["format"], result["score"]) == (0, well_formed, well_formed / 2)


@pytest.mark.parametrize(
    "decoded", [lambda text: text, lambda text: text[30:], lambda text: "<s>" + text.replace("|>", "|> ")]
)
def test_openrlhf_grades_only_what_follows_the_prompt(decoded):
    prompt = CHAT % "What is 2 + 2?"
    queries = [decoded(prompt) + response for response in ("\\boxed{4}<|im_end|>", "<|im_end|>", "\\boxed{5}")]
    result = openrlhf.reward_func(queries, [prompt] * 3, ["4"] * 3)
    assert result["rewards"] == result["scores"] == [1, 0, 0]
    assert result["extra_logs"]["no_answer"] == [0, 1, 0]


def test_openrlhf_never_grades_a_query_that_lacks_its_prompt(caplog):
    result = openrlhf.reward_func(["Other, as in \\boxed{4}", None], ["Question"] * 2, ["4"] * 2)
    assert (result["rewards"], result["extra_logs"]["error"]) == ([0, 0], [1, 1])
    assert "cannot be found" in caplog.text


def test_a_templated_prompt_gives_its_question_and_its_open_reasoning():
    prompt = CHAT % "Which is red?\nA. Venus\nB. Mars" + "<think>\n"
    queries = [prompt + "Hm.</think>Answer: Mars", prompt + "Answer: B"]
    assert openrlhf.reward_func(queries, [prompt] * 2, ["B"] * 2)["rewards"] == [1, 0]


def test_slime_takes_a_sample_or_a_group():
    group = [sample(RIGHT), sample(WRONG), sample(RIGHT, None)]
    assert asyncio.run(slime.reward(None, group[0], evaluation=True)) == 1
    assert asyncio.run(slime.reward(SimpleNamespace(), group)) == [1, 0, 0]


def test_slime_gives_a_dict_under_a_reward_key():
    cut = sample("The answer is 0.5", status=Status.TRUNCATED)
    result = asyncio.run(slime.reward(SimpleNamespace(reward_key="score"), cut))
    assert (result["score"], result["cut_off"]) == (0, 1)
