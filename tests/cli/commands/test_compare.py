import pytest

STATUSES = {
    "1": ("correct", 1),
    "0": ("incorrect", 0),
    "-": ("no_answer", 0),
    "?": ("undecided", 0.7),
    "E": ("error", None),
}


def verdicts(marks, signature="rules", key="id", start=0, **fields):
    """One row for each mark."""
    return [
        {
            key: number,
            **fields,
            "verdict": dict(zip(("status", "score"), STATUSES[mark], strict=True), signature=signature),
        }
        for number, mark in enumerate(marks, start)
    ]


def text(outcome):
    return " ".join(outcome.out.split())


def test_two_files(cli, save):
    first = save("new.jsonl", verdicts("1" * 17 + "0" * 4 + "1" * 29))
    second = save("old.jsonl", verdicts("0" * 17 + "1" * 33)[::-1])
    (pair,) = cli("compare", first, second, "--json").json["pairs"]
    assert (pair["first"], pair["wins"], pair["losses"], pair["difference"]) == ("new", 17, 4, 0.26)
    assert pair["p_value"] == pair["p_holm"] == pytest.approx(0.007197, abs=1e-6)
    shown = text(cli("compare", second, first))
    assert "new is better than old" in shown and "-26.0 points for old" in shown and "0.007197" in shown


@pytest.mark.parametrize("suffix", ["jsonl", "csv"])
def test_grade_then_compare(cli, examples, tmp_path, suffix):
    graded = cli("grade", examples / "responses.jsonl", "--out", tmp_path / f"v.{suffix}", "--json").json
    result = cli("compare", tmp_path / f"v.{suffix}", "--json").json
    assert (result["paired_on"], result["pairs"][0]["questions"]) == ("item", 12)
    for line in result["leaderboard"]:
        model = graded["models"][line["model"]]
        assert [line["accuracy"], *line["interval"]] == pytest.approx([model["accuracy"], *model["interval"]])


def test_letters_follow_the_corrected_p_values(cli, save):
    rows = [
        row
        for name, right in (("low", 10), ("top", 22), ("mid", 16))
        for row in verdicts("1" * right + "0" * (30 - right), model=name)
    ]
    result = cli("compare", save("v.jsonl", rows), "--json").json
    assert [(line["model"], line["letters"]) for line in result["leaderboard"]] == [
        ("top", ["a"]),
        ("mid", ["a", "b"]),
        ("low", ["b"]),
    ]
    assert result["pairs"][0]["p_value"] < 0.05 < result["pairs"][0]["p_holm"]


@pytest.mark.parametrize(
    ("second", "answering", "accuracy"),
    [("10--", 0.25, 0), ("1000", 0, 0.25), ("----", 0.5, 0), ("100-", 5 / 48, 7 / 48)],
)
def test_the_difference_is_split(cli, save, second, answering, accuracy):
    rows = verdicts("1100", model="a") + verdicts(second, model="b")
    (pair,) = cli("compare", save("v.jsonl", rows), "--json").json["pairs"]
    assert (pair["from_answering"], pair["from_accuracy"]) == pytest.approx((answering, accuracy))


def test_samples_of_a_question_count_once(cli, save):
    rows = verdicts("1111100", key="item", model="a") * 8 + verdicts("0000001", key="item", model="b") * 3
    rows = [row | {"id": number} for number, row in enumerate(rows)]
    result = cli("compare", save("v.jsonl", rows), "--json").json
    assert [result["pairs"][0][key] for key in ("questions", "wins", "losses")] == [7, 5, 1]
    assert result["leaderboard"][0]["interval"][0] < 0.45


def test_errors_unpaired_rows_and_signatures_are_reported(cli, save):
    files = save("a.jsonl", verdicts("1E1?1")), save("b.jsonl", verdicts("010", "strict"))
    outcome = cli("compare", *files, "--json")
    (pair,) = outcome.json["pairs"]
    assert (outcome.code, outcome.json["errors"], pair["questions"], pair["losses"]) == (3, 1, 2, 0)
    assert (pair["only_first"], pair["only_second"]) == (2, 1)
    assert outcome.json["signatures"] == {"rules": ["a"], "strict": ["b"]} and "a.jsonl, line 2" in outcome.err
    shown = text(cli("compare", *files))
    assert all(words in shown for words in ("Unpaired rows", "Errors: 1 row", "Undecided: 1 row", "signatures differ"))


def test_a_broken_line_is_not_a_model(cli, save):
    path = save("v.jsonl", verdicts("10", model="a", protocol="x") + verdicts("11", model="b", protocol="x"))
    path.write_text(path.read_text() + '{"id": 3, "mod\n')
    for flags in ([], ["--across", "protocol"], ["--by", "protocol"]):
        result = cli("compare", path, "--json", *flags).json
        assert ([line["model"] for line in result["leaderboard"]], result["errors"]) == (["b", "a"], 1)
        assert len(result["slices"]) <= 1


def test_slices_are_corrected_together(cli, save):
    first = verdicts("111111", Topic="law") + verdicts("10", start=6, Topic="art") + verdicts("1", start=8)
    second = verdicts("000000", Topic="law") + verdicts("01", start=6, Topic="art")
    files = save("a.jsonl", first), save("b.jsonl", second)
    slices = cli("compare", *files, "--by", "topic", "--json").json["slices"]
    assert list(slices) == ["(blank)", "art", "law"]
    assert [slices["law"]["pairs"][0][key] for key in ("p_value", "p_holm")] == pytest.approx([1 / 32, 1 / 16])
    assert "law 6 +100.0" in text(cli("compare", *files, "--by", "topic"))
    assert "the columns are: id, Topic, verdict" in cli("compare", *files, "--by", "subject").err


def test_the_same_models_twice_give_rank_changes(cli, save):
    def run(protocol, *marks):
        return [
            row
            for model, each in zip("abc", marks, strict=True)
            for row in verdicts(each, protocol, model=model, protocol=protocol)
        ]

    mcq, free = run("mcq", "1111", "1110", "1000"), run("free", "1100", "1110", "0000")
    files = save("mcq.jsonl", mcq), save("free.jsonl", free)
    result = cli("compare", *files, "--json").json
    assert result["ranks"][0]["kendall_tau"] == pytest.approx(1 / 3) and result["ranks"][0]["reversed"] == [["a", "b"]]
    assert [result["pairs"][0][key] for key in ("first", "second", "wins")] == ["a (mcq)", "a (free)", 2]
    assert result["runs"]["free"]["leaderboard"][0]["model"] == "b" and result["notes"] == []
    assert cli("compare", save("both.jsonl", mcq + free), "--across", "protocol", "--json").json == result
    shown = text(cli("compare", *files, "--by", "id"))
    assert "From mcq to free: Kendall's τ 0.33. 2 of 3 models change rank" in shown and "models moved" in shown


def test_protocols_are_never_pooled(cli, save):
    def run(name, model):
        return save(name, verdicts("11", model=model, protocol="mcq") + verdicts("10", model=model, protocol="free"))

    files = run("a.jsonl", "a"), run("b.jsonl", "b")
    outcome = cli("compare", *files, "--json")
    assert outcome.json == cli("compare", *files, "--across", "protocol", "--json").json
    assert list(outcome.json["runs"]) == ["mcq", "free"] and "ranked apart" in outcome.err
    board = cli("compare", files[0], run("again.jsonl", "a"), "--json").json["leaderboard"]
    assert [line["model"] for line in board] == ["a (a: mcq)", "a (again: mcq)", "a (a: free)", "a (again: free)"]


def test_parts_of_one_run_can_be_merged(cli, save):
    parts = [
        save(f"{n}.jsonl", verdicts("11", start=n, model="a") + verdicts("10", start=n, model="b")) for n in (0, 2)
    ]
    assert "--merge" in text(cli("compare", *parts))
    assert cli("compare", *parts, "--merge", "--json").json["pairs"][0]["questions"] == 4


def test_one_model_in_two_folders(cli, save):
    files = save("old/v.jsonl", verdicts("10", model="m")), save("new/v.jsonl", verdicts("11", model="m"))
    (pair,) = cli("compare", *files, "--json").json["pairs"]
    assert (pair["first"], pair["second"]) == ("m (old)", "m (new)")


def test_ids_that_mean_different_questions_are_noticed(cli, save):
    files = save("a.jsonl", verdicts("10", reference="4")), save("b.jsonl", verdicts("10", reference="Paris"))
    assert "different references for 2 paired questions" in text(cli("compare", *files))


def test_rows_without_ids_pair_on_the_question_or_in_order(cli, save):
    for key, paired_on in (("question", "question"), ("other", "position")):
        files = save("a.jsonl", verdicts("110", key=key)), save("b.jsonl", verdicts("100", key=key))
        result = cli("compare", *files, "--json").json
        assert (result["paired_on"], result["pairs"][0]["wins"]) == (paired_on, 1)


@pytest.mark.parametrize(
    ("first", "second", "explanation"),
    [
        (verdicts("10"), [], "Only one model"),
        (verdicts("10"), verdicts("EE"), "Only one model"),
        (verdicts("EE"), verdicts("E"), "no graded rows"),
        (verdicts("10"), verdicts("10", start=5), "no shared questions"),
        (verdicts("11"), verdicts("11"), "nothing tells them apart"),
        (verdicts("--"), verdicts("--"), "nothing tells them apart"),
    ],
)
def test_degenerate_input_is_explained(cli, save, first, second, explanation):
    files = save("a.jsonl", first), save("b.jsonl", second)
    shown = text(cli("compare", *files))
    assert explanation in shown and "nan" not in shown.lower()
    assert explanation in cli("compare", *files, "--json").json["notes"][0]


def test_another_graders_results(cli, save):
    path = save("r.csv", "id,model,passed\n1,a,TRUE\n2,a,TRUE\n3,a,\n1,b,FALSE\n2,b,TRUE\n3,b,TRUE\n")
    result = cli("compare", path, "--map", "verdict=passed", "--json").json
    assert (result["pairs"][0]["difference"], result["errors"]) == (0.5, 1)


def test_unusable_files(cli, save, examples):
    for path, words in ((save("empty.jsonl", ""), "no rows"), (examples / "responses.jsonl", "no verdict column")):
        outcome = cli("compare", path)
        assert outcome.code == 2 and words in outcome.err


def test_names_stay_text(cli, save):
    name = "[red]x\x1b[2J"
    rows = [row for model in (name, "b", "c") for row in verdicts("10", name, model=model, topic=name)]
    out = cli("compare", save("v.jsonl", rows), "--by", "topic").out
    assert "\x1b" not in out and "[red]x\\x1b[2J" in out
