import json

import pytest

pytestmark = pytest.mark.live

TASK = r"""
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import match

from answermatch.integrations.inspect import grade

CASES = {
    "half": (Sample("half", target="1/2"), "So it is 0.5."),
    "wrong": (Sample("wrong", target="4"), "The answer is 5."),
    "planet": (Sample("planet", choices=["Venus", "Mars"], target="B"), "The answer is Mars."),
    "refused": (Sample("refused", target="4"), "I cannot answer that."),
    "no target": (Sample("no target", target=""), "4"),
}


def reply(messages, tools, tool_choice, config):
    output = ModelOutput.from_content("mockllm", CASES[messages[-1].text][1])
    # Left to count tokens itself, the mock would download a tokenizer.
    output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
    return output


@task
def cases():
    model = get_model("mockllm/model", custom_outputs=reply)
    return Task([sample for sample, _ in CASES.values()], scorer=[match(), grade()], model=model)
"""
INSPECT = ("-m", "inspect_ai._cli.main")


def test_the_real_inspect_scores_with_us_and_its_log_regrades(run_tool, cli, save, tmp_path):
    task = save("cases.py", TASK)
    run_tool(
        "-c",
        f"import os; os.chdir({str(tmp_path)!r}); from inspect_ai._cli.main import main; main()",
        "eval",
        task.name,
        "--display",
        "none",
    )
    [log] = (tmp_path / "logs").glob("*.eval")
    summary = cli("grade", log, "--json").json
    theirs = {metric["metric"]: metric["theirs"] for metric in summary["sections"]["logged"]["metrics"]}
    assert (summary["accuracy"], summary["errors"], theirs) == (0.5, 1, {"match": 0, "grade": 0.5})

    # Here nothing imports the scorer, so Inspect must find it by its entry point.
    flags = ["--scorer", "answermatch/grade", "-S", "strict=true", "--action", "overwrite", "--overwrite"]
    run_tool(*INSPECT, "score", log, *flags, "--display", "none")
    scored = json.loads(run_tool(*INSPECT, "log", "dump", log))
    values = [sample["scores"]["grade"]["value"] for sample in scored["samples"]]
    assert values[:4] == ["N", "I", "C", "N"]
    assert scored["results"]["scores"][0]["metrics"]["accuracy"]["value"] == 0.25
