"""The real trainers' reward code, set up by the commands in the manual. Only TRL also takes a training step."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.serving import served

pytestmark = pytest.mark.live

MANUAL = (Path(__file__).parents[2] / "docs/integrations.md").read_text("utf-8")
PROMPT = "Answer as in \\boxed{0.5}. Halve 1. "
PAID = {"So \\boxed{0.5}.": 1, "\\boxed{2}": 0, "Hm.": 0, "\\boxed{0.5} \\boxed{2}": 0}


def documented_arguments(module):
    """What the shell passes on, where the manual runs `python -m MODULE`."""
    [script] = [block for block in re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL) if module in block]
    script = script.replace(f"python -m {module}", r"printf '%s\n'").replace("python ", f"{sys.executable} ")
    return subprocess.check_output(["bash", "-ec", script], text=True).splitlines()[:-1]


class Characters:
    """A tokenizer with one token for each character."""

    def __call__(self, text, **_):
        import torch

        return {"input_ids": torch.tensor([list(map(ord, text))])}

    def decode(self, ids, **_):
        return "".join(chr(each) for each in ids if each)

    def batch_decode(self, rows, **_):
        return list(map(self.decode, rows))


def test_a_real_grpo_step_learns_from_the_reward(run_tool):
    steps = json.loads(run_tool("examples/grpo_step.py").splitlines()[-1])
    for step in (steps["plain"], steps["conversational"]):
        assert 0 < step["rewards/answermatch/mean"] < step["rewards/answermatch_format/mean"] < 1
        assert step["answermatch/correct"] == step["rewards/answermatch/mean"]
        assert step["answermatch/no_answer"] > step["answermatch/error"] == 0
        assert step["grad_norm"] > 0


@pytest.fixture(scope="module")
def verl_config():
    from hydra import compose, initialize_config_module

    with initialize_config_module("verl.trainer.config", version_base=None):
        return compose("ppo_trainer", documented_arguments("verl.trainer.main_ppo"))


@pytest.fixture
def verl_batch():
    import torch
    from verl import DataProto

    prompts = torch.tensor([list(map(ord, PROMPT))] * len(PAID))
    responses = torch.tensor([list(map(ord, text.ljust(30, "\0"))) for text in PAID])
    mask = (torch.cat([prompts, responses], 1) > 0).long()
    # verl's own scorer raises on this data source, so it cannot stand in for ours unseen.
    row = {"data_source": "ours", "reward_model": {"ground_truth": "1/2"}, "extra_info": {"index": 0}}
    tensors = {"prompts": prompts, "responses": responses, "attention_mask": mask}
    return DataProto.from_dict(tensors, {name: [value] * len(PAID) for name, value in row.items()})


@pytest.mark.parametrize("name", ["naive", "dapo"])
def test_verl_reward_loop(verl_config, verl_batch, name):
    from verl.trainer.ppo.reward import load_reward_manager

    async def run():
        verl_config.reward.reward_manager.name = name
        manager = load_reward_manager(verl_config, Characters())
        return await asyncio.gather(*(manager.run_single(verl_batch[at : at + 1]) for at in range(len(PAID))))

    results = asyncio.run(run())
    assert [result["reward_score"] for result in results] == list(PAID.values())
    assert results[0]["reward_extra_info"]["pred"] == "0.5"


@pytest.mark.parametrize("name", ["naive", "batch", "prime"])
def test_verl_reward_managers(verl_config, verl_batch, name):
    from verl.trainer.ppo.reward import get_custom_reward_fn
    from verl.workers.reward_manager import get_reward_manager_cls

    function = get_custom_reward_fn(verl_config)
    assert function.args[1] == {"kind": "math"}
    manager = get_reward_manager_cls(name)(Characters(), 0, function)
    assert manager(verl_batch).sum(1).tolist() == list(PAID.values())


def openrlhf_rewards(place):
    from openrlhf.utils.agent import SingleTurnAgentExecutor

    async def rollout(response):
        async def generate(*_, **__):
            tokens = list(map(ord, response + "<|im_end|>"))
            return SimpleNamespace(outputs=[SimpleNamespace(token_ids=tokens, finish_reason="stop")])

        sampling, engine = SimpleNamespace(max_tokens=50, logprobs=None), SimpleNamespace(generate=generate)
        # The limit cuts the prompt's start off.
        return await executor.execute("Think. " * 20 + PROMPT, "1/2", sampling, 150, Characters(), engine)

    executor = SingleTurnAgentExecutor(place)
    return [asyncio.run(rollout(response))["reward"] for response in PAID]


def test_openrlhf_loads_the_file():
    arguments = documented_arguments("openrlhf.cli.train_ppo_ray")
    assert openrlhf_rewards(arguments[arguments.index("--reward.remote_url") + 1]) == [[each] for each in PAID.values()]


def test_openrlhf_and_slime_call_the_server():
    import aiohttp

    async def as_slime(url, response):
        body = {"prompt": [{"role": "user", "content": PROMPT}], "response": response, "label": "1/2"}
        async with aiohttp.ClientSession(raise_for_status=True) as session, session.post(url, json=body) as reply:
            return await reply.json()

    with served("--workers", 2, token="secret") as (url, _):
        url = url.replace("//", "//any:secret@")
        assert openrlhf_rewards(f"{url}/openrlhf") == [[each] for each in PAID.values()]
        assert [asyncio.run(as_slime(f"{url}/slime", response)) for response in PAID] == list(PAID.values())
