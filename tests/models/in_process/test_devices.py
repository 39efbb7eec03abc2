"""Every in-process model on the best device here, against the CPU. The weights are random, so nothing is downloaded."""

import string

import pytest

import answermatch as am
from answermatch.match.judges.small import adapter, encoder
from answermatch.match.judges.small.pairs import Pair
from answermatch.models import Continuation, ModelError, load_model
from answermatch.models.base import user_request
from answermatch.models.in_process.devices import NO_MEMORY, chosen_device
from answermatch.multiple_choice.audit.classifier import Example
from answermatch.multiple_choice.audit.encoder import FineTunedEncoder

pytestmark = pytest.mark.live
PAIRS = [Pair("What? Answer: " + "old boots " * n, "The answer is shoes") for n in range(1, 12)]
ROWS = [
    {"question": f"{n}?", "reference": "green light", "response": f"{colour} light", "label": label}
    for n in range(28)
    for colour, label in (("a bright", 1), ("an emerald", 0))
]
SMALL = {"vocab_size": 128, "hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2}
DEBERTA = {
    "vocab_size": 128,
    "hidden_size": 768,
    "intermediate_size": 3072,
    "num_hidden_layers": 12,
    "num_attention_heads": 12,
    "pooler_hidden_size": 768,
    "num_labels": 3,
    "relative_attention": True,
    "position_buckets": 256,
    "pos_att_type": ["p2c", "c2p"],
    "position_biased_input": False,
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
}


def saved(folder, kind, architecture, dtype="float32", **settings):
    """A folder with a random model, and a tokenizer that has a token for each character."""
    import tokenizers
    import torch
    import transformers

    vocabulary = {token: at for at, token in enumerate(["<pad>", "<end>", *map(chr, range(2, 128))])}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(vocabulary, [], unk_token="?"))
    tokenizer.decoder = tokenizers.decoders.Fuse()
    wrapped = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="<pad>", eos_token="<end>")
    wrapped.save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(architecture, pad_token_id=0, eos_token_id=1, **settings)
    getattr(transformers, f"AutoModelFor{kind}").from_config(config).to(getattr(torch, dtype)).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def base_folder(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("base"), "SequenceClassification", "deberta-v2", "float16", **DEBERTA)


@pytest.fixture
def random_base(base_folder, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda _, name, revision: str(base_folder / name))


@pytest.fixture(scope="module", params=["llama", "t5"])
def chat(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "t5":
        return saved(folder, "Seq2SeqLM", "t5", vocab_size=128, d_model=64, num_layers=2, decoder_start_token_id=0)
    return saved(folder, "CausalLM", "llama", num_attention_heads=2, initializer_range=0.2, **SMALL)


def margins(device, batch_size):
    network = encoder.load_network(device, is_coarse=False)
    network.adapt(adapter.shipped_adapter().tensors)
    network.merge()
    return [margin for _, margin, _ in sorted(network.scored(PAIRS, batch_size))]


@pytest.mark.usefixtures("random_base")
def test_the_small_matcher_gives_the_same_margins_on_any_device_and_in_any_batch():
    wanted = margins("cpu", 1)
    assert max(wanted) - min(wanted) > 0.02
    assert margins(chosen_device(), 8) == pytest.approx(wanted, abs=0.002)


@pytest.mark.usefixtures("random_base")
def test_an_adapter_that_was_trained_on_the_best_device_grades_on_the_cpu(tmp_path):
    found = am.fit(ROWS, matcher="local", out=tmp_path / "own").to_dict()
    assert found["after"]["brier"] < found["before"]["brier"]
    taught = am.Grader(matcher=am.load_matcher(f"local:{tmp_path / 'own'}", device="cpu"))
    right, wrong = taught.grade_many(ROWS[:2])
    assert right.details["margin"] > wrong.details["margin"]


def test_a_chat_model_writes_and_scores_as_on_the_cpu(chat):
    here, on_cpu = (load_model(f"hf:{chat}", device=device, cache=False) for device in (None, "cpu"))
    requests = [user_request("a" * n, max_tokens=6) for n in (1, 9)] + [user_request("Pick", one_of=("yes", "no"))]
    assert here.generate(requests) == on_cpu.generate(requests)
    scored = [Continuation("One, two", text) for text in (", three", " four and more")]
    wanted = [each.logprob for each in on_cpu.score(scored)]
    assert [each.logprob for each in here.score(scored)] == pytest.approx(wanted, abs=0.01)
    assert here.model._network.device.type == chosen_device()


def test_a_seeded_sample_is_the_same_in_any_batch(chat):
    request = user_request("Name any animal.", max_tokens=8, temperature=2.0, samples=3, seed=1)
    model = load_model(f"hf:{chat}").model
    [alone], [_, together] = model.generate([request]), model.generate([user_request("a" * 40, max_tokens=8), request])
    assert alone == together
    assert len({completion.text for completion in alone.completions}) > 1


def test_the_audit_trains_an_encoder(tmp_path):
    saved(tmp_path, "SequenceClassification", "bert", num_attention_heads=2, **SMALL)
    examples = [Example((letter * 3, "111"), (1,), ord(letter)) for letter in string.ascii_lowercase]
    [chances] = FineTunedEncoder(str(tmp_path), 10, 0.003).probabilities(examples, [("111", "zzz")], 0)
    assert chances[0] > 0.8


@pytest.mark.usefixtures("random_base")
@pytest.mark.parametrize("device", ["cuda:99", "gpu"])
def test_a_device_that_is_not_there_is_named(chat, device):
    with pytest.raises(ModelError, match=device):
        load_model(f"hf:{chat}", device=device).generate([user_request("q")])
    with pytest.raises(ModelError, match=device):
        encoder.load_network(device)


def with_room_for(rows, monkeypatch):
    import torch

    from answermatch.match.judges.small.network import Network

    def crowded(network, batch, margins=Network.margins):
        if len(batch) > rows:
            raise torch.OutOfMemoryError
        return margins(network, batch)

    monkeypatch.setattr(Network, "margins", crowded)


@pytest.mark.usefixtures("random_base")
def test_the_small_matcher_takes_smaller_batches_when_memory_runs_out(monkeypatch):
    wanted = margins(None, 8)
    with_room_for(3, monkeypatch)
    assert margins(None, 8) == pytest.approx(wanted, abs=0.002)


@pytest.mark.usefixtures("random_base")
def test_a_row_that_finds_no_memory_is_an_error(monkeypatch):
    with_room_for(0, monkeypatch)
    [verdict] = am.Grader(matcher="local").grade_many(ROWS[:1])
    assert (verdict.status, verdict.reason) == ("error", f"the model call failed: {NO_MEMORY}")


@pytest.mark.usefixtures("random_base")
@pytest.mark.parametrize("room", [0, 3])
def test_training_without_memory_says_so_and_writes_nothing(cli, save, tmp_path, monkeypatch, room):
    with_room_for(room, monkeypatch)
    outcome = cli("fit", save("rows.jsonl", ROWS), "--matcher", "local", "--out", tmp_path / "own")
    assert (outcome.code, (tmp_path / "own").exists()) == (2, False)
    assert "too little memory for training" in outcome.err
