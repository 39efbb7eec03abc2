import pytest


@pytest.mark.parametrize(
    ("pattern", "rows"),
    [
        ("lm_eval/samples_arc*", 20),
        ("lm_eval/samples_gsm8k*", 3),
        ("lm_eval/samples_math*", 10),
        ("lm_eval/samples_mmlu*", 3),
        ("lm_eval", 36),
        ("inspect/2025-02*.eval", 10),
        ("inspect/2025-05*.json", 3),
        ("inspect/log_formats.json", 1),
        ("inspect/mmlu*.eval", 1),
        ("inspect/zstd_math.eval", 12),
        ("inspect", 27),
    ],
)
def test_a_real_log_is_read_with_no_flags(cli, shared_data, pattern, rows):
    outcome = cli("grade", *(shared_data / "logs").glob(pattern), "--json")
    assert (outcome.code, outcome.json["rows"]) == (0, rows)


@pytest.mark.parametrize(("pattern", "cause"), [("lm_eval/results*", "summary"), ("openai*", "no references")])
def test_the_others_are_refused_with_their_cause(cli, shared_data, pattern, cause):
    outcome = cli("grade", *(shared_data / "logs").glob(pattern))
    assert outcome.code == 2
    assert cause in outcome.err
