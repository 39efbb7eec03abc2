"""What holds for the result of every command's function."""

import pickle
import shlex
import shutil
import subprocess
import sys

import pandas
import pytest

import answermatch as am
from answermatch import candidates
from answermatch.files.labels import Population
from tests.support.server import StandInServer


def sampled_labels(result):
    population = Population()
    for row, verdict in zip(result.to_rows(), result.verdicts, strict=True):
        population.add(row, verdict)
    draw = {"format": 1, "method": "random", "verdicts": population.fingerprint, "population": result.rows, "seed": 0}
    return [row | {"draw": draw | {"row": n, "position": n}} for n, row in enumerate(result.to_rows()[:12], 1)]


@pytest.fixture
def folder(examples, tmp_path, monkeypatch, save):
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    save("drawn.jsonl", sampled_labels(am.evaluate("labelled.jsonl", out="graded.jsonl")))


CALLS = {
    "grade samples.jsonl --by subject --min-accuracy 0.5": lambda: am.evaluate(
        "samples.jsonl", "subject", min_accuracy=0.5
    ),
    "grade facts.jsonl --labels facts_labels.csv": lambda: am.evaluate("facts.jsonl", labels="facts_labels.csv"),
    "grade logs": lambda: am.evaluate("logs"),
    "check 0.5 --reference 1/2": lambda: am.check("0.5", reference="1/2"),
    "report graded.jsonl": lambda: am.write_report("graded.jsonl"),
    "compare graded.jsonl": lambda: am.compare("graded.jsonl"),
    "agree graded.jsonl": lambda: am.agree("graded.jsonl"),
    "estimate graded.jsonl --labels drawn.jsonl": lambda: am.estimate("graded.jsonl", labels="drawn.jsonl"),
    "fit science_and_finance.jsonl --out weights.json": lambda: am.fit("science_and_finance.jsonl", out="weights.json"),
    "lint fields/references.jsonl": lambda: am.lint("fields/references.jsonl"),
    "aspects fields/responses.jsonl --references fields/references.jsonl --label label": lambda: am.aspects(
        "fields/responses.jsonl", references="fields/references.jsonl", label="label"
    ),
    "select pools.jsonl --construct --sweep --cap 4": lambda: am.select(
        "pools.jsonl", construct=True, sweep=True, cap=4
    ),
    "construct pools.jsonl --strict": lambda: am.construct("pools.jsonl", strict=True),
    "calibrate pools.jsonl --seed 1": lambda: am.calibrate("pools.jsonl", seed=1),
    "lint training.jsonl": lambda: am.lint("training.jsonl"),
    "audit multiple_choice.jsonl": lambda: am.audit("multiple_choice.jsonl"),
    "convert multiple_choice.jsonl": lambda: am.convert("multiple_choice.jsonl"),
}


def check(result, cli, *arguments):
    assert result.to_dict() == cli(*arguments, "--json").json
    assert str(result).split()[:3] == cli(*arguments).out.split()[:3]
    assert result._repr_html_().startswith("<div") and result.to_markdown().strip()
    assert pickle.loads(pickle.dumps(result)).to_dict() == result.to_dict()
    assert len(result.to_pandas())
    for table in result._tables():
        assert result.to_pandas(table).columns.is_unique


@pytest.mark.parametrize("command", CALLS)
def test_a_function_gives_what_its_command_prints(command, cli, folder):
    check(CALLS[command](), cli, *shlex.split(command))


def test_so_do_those_that_ask_a_model(cli, folder):
    with StandInServer(lambda body: "<answer>B</answer>") as server:
        flags = "--model", server.url, "--model-name", "m", "--limit", 4, "--no-cache"
        result = am.run(
            "multiple_choice.jsonl", model=am.load_model(server.url, "m", cache=False), limit=4, out="run.jsonl"
        )
        check(result, cli, "run", "multiple_choice.jsonl", *flags)
        pools = am.sample("pool_questions.jsonl", model=am.load_model(server.url, "m", cache=False), samples=2)
        check(
            pools, cli, "sample", "pool_questions.jsonl", *flags[:4], "--no-cache", "--samples", 2, "--out", "p.jsonl"
        )
    check(am.protocols(result), cli, "protocols", "run.jsonl")


def test_results_on_pools_feed_one_another(examples, tmp_path):
    class Last:
        def select(self, pools):
            return [candidates.Pick.of(pool.candidates[-1]) for pool in pools]

    frame = pandas.read_json(examples / "pools.jsonl", lines=True, dtype=False)
    assert am.select(am.construct(frame)).final == am.select(examples / "pools.jsonl", construct=True).final
    assert am.select(frame, selector=Last()).to_pandas()["pick.index"].tolist() == [
        len(c) - 1 for c in frame.candidates
    ]
    fitted = am.calibrate(frame)
    fitted.save(path := tmp_path / "rulebook.json")
    assert am.select(frame, rulebook=fitted.rulebook).to_dict() == am.select(frame, rulebook=path).to_dict()
    assert am.select(am.evaluate(examples / "samples.jsonl")).questions == 12


def test_a_users_text_stays_text(tmp_path):
    name = "<script>x</script> | [a](b) @team"
    result = am.evaluate([{"reference": "1", "response": "1", "topic": each} for each in (name, "other")], by="topic")
    assert name in str(result)
    assert "<script>" not in result._repr_html_() and "&lt;script&gt;" in result._repr_html_()
    assert all(active not in result.to_markdown() for active in ("<script>", "> | [", "[a](b)"))
    result.report(tmp_path / "page.html")
    assert "<script>x" not in (tmp_path / "page.html").read_text("utf-8")


def test_a_result_never_replaces_its_input(folder):
    with pytest.raises(am.InputError, match="input"):
        am.evaluate("facts.jsonl").save("facts.jsonl")


def test_imports_stay_light():
    heavy = "{'numpy', 'pandas', 'scipy', 'sklearn', 'openai', 'cyclopts'}"
    program = (
        "import sys, answermatch as am; assert 'rich' not in sys.modules and 'msgspec' not in sys.modules; "
        f"am.evaluate(['1'], references=['1']); print(sorted({heavy} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_the_api_page_lists_every_public_name(examples):
    page = (examples.parent / "docs/python.md").read_text("utf-8")
    assert [name for name in am.__all__ if f"`am.{name}" not in page] == []
