import math

import pytest

from answermatch.models import Continuation, Message, ModelError, Request, load_model
from answermatch.models.base import user_request

pytestmark = pytest.mark.live
NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
FRANCE, LONGER = (
    "What is the capital of France?",
    "Say which planet is closest to the Sun, in a single word if you can.",
)


@pytest.fixture(scope="module")
def model():
    return load_model(f"hf:{NAME}", device="cpu").model


def texts(reply):
    return [completion.text for completion in reply.completions]


def test_a_padded_batch_writes_what_transformers_writes_alone(model):
    from transformers import pipeline

    replies = model.generate([user_request(FRANCE, max_tokens=12), user_request(LONGER, max_tokens=3)])
    plain = pipeline("text-generation", model._network, tokenizer=model._tokenizer, device="cpu")
    expected = plain([{"role": "user", "content": FRANCE}], max_new_tokens=12, do_sample=False)
    assert texts(replies[0]) == [expected[0]["generated_text"][-1]["content"]]
    assert "Paris" in texts(replies[0])[0]
    assert (replies[1].completions[0].finish_reason, replies[1].completion_tokens) == ("length", 3)


def test_a_seeded_sample_does_not_depend_on_its_batch(model):
    request = user_request("Name any animal.", max_tokens=5, temperature=1.0, samples=3, seed=1)
    [alone], [_, together] = model.generate([request]), model.generate([user_request(LONGER, max_tokens=2), request])
    assert texts(alone) == texts(together)
    assert len(set(texts(alone))) > 1


def test_constraints_stops_prefill_and_probabilities(model):
    chosen, number, stopped, prefilled, first = model.generate(
        [
            user_request(FRANCE, one_of=("Zürich", "東京"), max_tokens=8),
            user_request("What is 2 + 2?", pattern=r"\d{1,2}", max_tokens=4),
            user_request(FRANCE, stop=("France",), max_tokens=8),
            Request(messages=(Message("user", FRANCE), Message("assistant", "The capital of France is")), max_tokens=1),
            user_request(FRANCE, max_tokens=1, top_logprobs=5),
        ]
    )
    assert texts(chosen)[0] in ("Zürich", "東京")
    assert texts(number)[0].isdigit()
    assert texts(stopped) == ["The capital of "]
    assert texts(prefilled) == [" Paris"]
    top = first.completions[0].top_logprobs
    assert max(top, key=top.get) == texts(first)[0]
    assert 0.5 < sum(map(math.exp, top.values())) <= 1


def test_scores_equal_the_models_own_loss(model):
    context = "Question: What is the capital of France?\nAnswer:"
    right, wrong, _ = model.score([Continuation(context, text) for text in (" Paris", " a green bicycle", " x" * 20)])
    tokens = model._tokenizer(context + " a green bicycle", return_tensors="pt").input_ids
    labels = tokens.clone()
    labels[0, : -wrong.tokens] = -100
    assert wrong.logprob == pytest.approx(-model._network(tokens, labels=labels).loss.item() * wrong.tokens, abs=1e-3)
    assert right.logprob > wrong.logprob


def test_a_prompt_beyond_the_context_fails_alone(model):
    long, short = model.generate([user_request("word " * 9000), user_request(FRANCE, max_tokens=1)])
    assert "the model takes" in long.error
    assert short.error is None


def test_a_folder_with_no_model_is_one_line(tmp_path):
    with pytest.raises(ModelError, match=r"^hf:.* cannot be loaded: [^\n]+$"):
        load_model(f"hf:{tmp_path}").generate([user_request("q")])
