from answermatch.records import Verdict, error
from answermatch.stats.summary import Lost
from answermatch.stats.tally import Tally

VERDICTS = [
    *[Verdict("correct", 1.0, "number", "")] * 3,
    Verdict("incorrect", 0.0, "math", ""),
    Verdict("no_answer", 0.0, "reader", "", state="cut_off"),
    Verdict("no_answer", 0.0, "reader", "", state="refused"),
    Verdict("undecided", 0.7, "guess", ""),
    Verdict("undecided", 0.2, "guess", ""),
    error("no reference"),
]


class Tokens:
    name = "tokens"

    def __init__(self):
        self.total = 0

    def add(self, fields, verdict):
        self.total += fields.get("tokens", 0)

    def merge(self, other):
        self.total += other.total

    def summary(self):
        return {"total": self.total} if self.total else None


def tally_of(verdicts, **fields):
    tally = Tally([Tokens])
    for verdict in verdicts:
        tally.add(fields, verdict)
    return tally


def test_every_point_is_accounted_for():
    summary = tally_of(VERDICTS).summary("sig")
    assert (summary.rows, summary.graded, summary.errors, summary.accuracy) == (9, 8, 1, 0.5)
    assert summary.lost == Lost(wrong=1, cut_off=1, no_answer=1, undecided=1)
    assert summary.accuracy_range == (3 / 8, 5 / 8)
    assert summary.no_answer_states == {"refused": 1}
    assert summary.decided_by == {"number": 3, "math": 1}
    assert summary.models == summary.sections == {}


def test_merging_equals_counting_once():
    merged = tally_of(VERDICTS[4:], model="a", tokens=2)
    merged.merge(tally_of(VERDICTS[:4], model="a", tokens=2))
    assert merged.summary("sig") == tally_of(VERDICTS, model="a", tokens=2).summary("sig")
    assert merged.summary("sig").sections == {"tokens": {"total": 18}}


def test_a_broken_row_is_not_a_model():
    tally = tally_of(VERDICTS[:1], model=7)
    tally.merge(tally_of([error("broken")]))
    assert list(tally.summary("sig").models) == ["7"]


def test_only_errors_give_no_accuracy():
    summary = tally_of([error("broken")]).summary("sig")
    assert summary.accuracy is summary.interval is None
