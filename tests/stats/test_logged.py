from answermatch.records import Verdict, error
from answermatch.stats.logged import MAX_CHANGES, LoggedScores

RIGHT, WRONG = Verdict("correct", 1.0, "number", "equal"), Verdict("incorrect", 0.0, "number", "differs")


def filled(*pairs):
    section = LoggedScores()
    for score, verdict in pairs:
        section.add({"task": "t", "logged": {"tool": "x", "score": score, "scores": {"em": score}}}, verdict)
    return section


def test_both_figures_cover_the_same_rows():
    section = filled((0, RIGHT), (1, error("no reference")))
    section.merge(filled((0, RIGHT), (1, RIGHT), (1, WRONG)))
    summary = section.summary()
    figures = {"rows": 4, "theirs": 0.5, "ours": 0.75, "gained": 2, "lost": 1}
    assert summary["metrics"] == [{"tool": "x", "task": "t", "model": None, "metric": "em"} | figures]
    assert [change["ours"] for change in summary["changes"]] == [1, 1, 0]


def test_changes_are_all_counted_and_only_the_first_kept():
    section = filled(*[(0, RIGHT)] * 40)
    section.merge(filled(*[(0, RIGHT)] * 40))
    assert (section.summary()["changed"], len(section.summary()["changes"])) == (80, MAX_CHANGES)


def test_a_column_of_the_same_name_is_no_log():
    section = LoggedScores()
    section.add({"logged": "yesterday"}, RIGHT)
    assert section.summary() is None


def test_the_command_shows_their_scores_and_the_changed_rows(cli, examples):
    lines = [line.split() for line in cli("grade", *examples.glob("logs/samples_*")).out.splitlines()]
    assert ["exact_match,strict-match", "4", "25.0%", "75.0%", "2", "0"] in lines
    assert [line[0] for line in lines if line[1:2] == ["gained"]] == ["1", "2"]
