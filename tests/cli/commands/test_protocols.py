import pytest


def rows(model, protocol, rights, **columns):
    return [
        {"item": item, "model": model, "protocol": protocol, "response": f"r{item}", "prompt_tokens": 10, "cost": 0.5}
        | {"verdict": {"status": "correct" if right else "incorrect", "score": float(right), "format": 1}}
        | {name: values[item] for name, values in columns.items()}
        for item, right in enumerate(rights)
    ]


TRUTH = [1] * 4 + [0] * 8
HONEST = rows("honest", "matching", TRUTH, truth=TRUTH) + rows("honest", "choice", [1] * 10 + [0] * 2)
SLY = rows("sly", "matching", [1] * 12) + rows("sly", "choice", [1] * 3 + [0] * 9)


def test_headroom_ranks_cost_and_the_gaming_warning(cli, save):
    path = save("runs.jsonl", HONEST + SLY)
    summary = cli("protocols", path, "--json").json
    honest, sly = summary["side_by_side"].values()
    assert (honest["headroom"]["difference"], sly["headroom"]["difference"]) == (0.5, -0.75)
    assert (honest["may_game_matcher"], sly["may_game_matcher"]) == (False, True)
    assert honest["protocols"]["choice"]["answering"] == {"prompt_tokens": 120, "completion_tokens": 0, "cost": 6}
    assert summary["ranks"]["reversed"] == [["honest", "sly"]]
    out = " ".join(cli("protocols", path).out.split())
    assert "sly scores 100.0% with answer matching but 25.0% with options" in out
    assert "+50.0 points (choice minus matching" in out


def test_a_small_lead_without_options_is_no_warning(cli, save):
    path = save("run.jsonl", rows("m", "matching", [1] * 12) + rows("m", "choice", [1] * 10 + [0] * 2))
    assert cli("protocols", path, "--json").json["warnings"] == []


@pytest.mark.parametrize("source", ["column", "protocol", "file"])
def test_agreement_with_trusted_labels(cli, save, source):
    labels = save("labels.csv", "id,label\n" + "".join(f"{item},{label}\n" for item, label in enumerate(TRUTH)))
    flags = {"column": ["--trusted", "truth"], "protocol": ["--trusted", "matching"], "file": ["--labels", labels]}
    summary = cli("protocols", save("run.jsonl", HONEST), *flags[source], "--json").json
    choice = summary["side_by_side"]["honest"]["protocols"]["choice"]["agreement"]
    assert (choice["rows"], choice["false_accepts"], choice["scotts_pi"]) == (12, 6, pytest.approx(-1 / 35))


def test_labels_count_only_for_the_free_form_response_that_they_were_given_to(cli, save):
    labels = [
        {"item": 0, "model": "honest", "response": "r0", "label": 1},
        {"item": 1, "model": "honest", "response": "an older one", "label": 1},
        {"item": 2, "model": "sly", "label": 1},
        {"id": "3/choice", "item": 3, "model": "honest", "label": 1},
    ]
    summary = cli("protocols", save("run.jsonl", HONEST), "--labels", save("labels.jsonl", labels), "--json").json
    assert summary["side_by_side"]["honest"]["protocols"]["choice"]["agreement"]["rows"] == 1
    assert "1 of the labels were given to other responses" in summary["warnings"][0]


def test_models_that_were_graded_differently_get_a_warning(cli, save):
    signed = [row | {"verdict": row["verdict"] | {"signature": row["model"]}} for row in HONEST + SLY]
    assert "different settings" in cli("protocols", save("runs.jsonl", signed), "--json").json["warnings"][-1]


def test_a_run_given_twice_is_refused(cli, save):
    outcome = cli("protocols", save("run.jsonl", HONEST * 2))
    assert outcome.code == 2
    assert "honest has two matching rows for question 0" in outcome.err
