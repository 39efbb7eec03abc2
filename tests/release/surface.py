"""What a program can rely on: names, arguments, flags and `--json` keys.

At a release, `python -m tests.release.surface > tests/release/VERSION/surface.json` records them.
"""

import contextlib
import inspect
import io
import json
import re
import shlex
import shutil
import tempfile
from importlib import import_module
from pathlib import Path

from answermatch.cli.main import run

EXAMPLES = Path(__file__).parents[2] / "examples"
MODULES = {
    "answermatch": None,
    "answermatch.candidates": None,
    "answermatch.models": None,
    "answermatch.integrations.trl": ["reward", "Reward"],
    "answermatch.integrations.verl": ["compute_score"],
    "answermatch.integrations.lm_eval": ["process_results", "make_hook"],
    "answermatch.integrations.math_verify": ["parse", "verify"],
}
RUNS = [
    "grade examples/responses.jsonl --out verdicts.jsonl",
    "grade examples/responses.jsonl --strict --out strict.jsonl",
    "grade examples/labelled.jsonl --out graded.jsonl",
    "grade examples/logs",
    "grade examples/tool_calls/responses.jsonl --tools examples/tool_calls/tools.json",
    "grade examples/fields/responses.jsonl --references examples/fields/references.jsonl",
    "grade examples/code/patches.jsonl --repo examples/code/repo",
    "check 0.5 --reference 1/2",
    "compare verdicts.jsonl",
    "compare verdicts.jsonl strict.jsonl",
    "agree graded.jsonl --columns label verdict judge --people label second_label",
    "fit examples/science_and_finance.jsonl --out weights.json",
    "lint examples/fields/references.jsonl",
    "aspects examples/fields/responses.jsonl --references examples/fields/references.jsonl --label label",
    "audit examples/multiple_choice.jsonl",
    "convert examples/multiple_choice.jsonl --out free.jsonl",
    "construct examples/pools.jsonl --out constructed.jsonl",
    "calibrate examples/pools.jsonl --selector majority --out rulebook.json",
    "select examples/pools.jsonl --selector majority --construct --out picks.jsonl",
]
COUNTED_BY_DATA = re.compile(r"decided_by|read_by|states|diagnos|kinds|rules")
"""Maps whose keys depend on what the rows came to."""


def printed(*arguments):
    out = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
        run(list(arguments))
    return out.buffer.getvalue().decode()


def parameters(function):
    """Each parameter's name, with its position where it can be given by position, and whether it can be left out."""
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return {}
    return {
        each.name: [at if each.kind <= each.POSITIONAL_OR_KEYWORD else None, each.default is not each.empty]
        for at, each in enumerate(listed)
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    }


def names():
    found = {}
    for home, listed in MODULES.items():
        module = import_module(home)
        for name in listed or module.__all__:
            value = getattr(module, name)
            found[f"{home}.{name}"] = parameters(value)
            for member in vars(value) if isinstance(value, type) else ():
                if not member.startswith("_"):
                    found[f"{home}.{name}.{member}"] = parameters(getattr(value, member, None))
    return found


def flags():
    commands = import_module("answermatch.cli.commands")
    listed = sorted(path.stem for path in Path(commands.__file__).parent.glob("[a-z]*.py"))
    return {name: sorted(set(re.findall(r"(?<![\w-])--[a-z][a-z-]*[a-z]", printed(name, "--help")))) for name in listed}


def keys_in(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, f"{path}[]")}
    if not isinstance(value, dict) or COUNTED_BY_DATA.search(path):
        return set()
    if path.endswith(".signatures"):  # its keys are data, which name the version
        return set()
    return {key for name, inner in value.items() for key in (f"{path}.{name}", *keys_in(inner, f"{path}.{name}"))}


def json_keys():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(EXAMPLES, "examples")
        return {line: sorted(keys_in(json.loads(printed(*shlex.split(line), "--json")))) for line in RUNS}


if __name__ == "__main__":
    sections = {"names": names(), "flags": flags(), "json_keys": json_keys()}
    lines = (",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in part.items()) for part in sections.values())
    print("{" + ",\n".join(f'"{name}": {{\n{part}\n}}' for name, part in zip(sections, lines, strict=True)) + "}")
