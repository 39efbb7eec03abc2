"""One GRPO step with the answermatch reward, on a tiny random model that needs no download.

    pip install trl
    python examples/grpo_step.py

The model's words are whole answers, so that some of its random completions earn a reward.
"""

import json
import tempfile

from datasets import Dataset
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast, set_seed
from trl import GRPOConfig, GRPOTrainer

from answermatch.integrations.trl import format_reward, reward

WORDS = ["<pad>", "<end>", "<other>", "\\boxed{0.5}", "\\boxed{1/2}", "\\boxed{2}", "\\boxed{3}", "So"]
QUESTION = "What is half of one?"


def tiny_tokenizer() -> PreTrainedTokenizerFast:
    words = Tokenizer(models.WordLevel({word: index for index, word in enumerate(WORDS)}, unk_token="<other>"))
    words.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer = PreTrainedTokenizerFast(tokenizer_object=words, pad_token="<pad>", eos_token="<end>")
    tokenizer.chat_template = "{% for message in messages %}{{ message.content }} {% endfor %}"
    return tokenizer


def step(prompt: object, folder: str) -> dict[str, float]:
    set_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    trainer = GRPOTrainer(
        model=LlamaForCausalLM(LlamaConfig(vocab_size=len(WORDS), pad_token_id=0, eos_token_id=1, **sizes)),
        processing_class=tiny_tokenizer(),
        reward_funcs=[reward, format_reward],
        train_dataset=Dataset.from_list([{"prompt": prompt, "answer": "\\frac12"}] * 2),
        args=GRPOConfig(
            folder,
            max_steps=1,
            per_device_train_batch_size=32,
            num_generations=32,
            max_completion_length=2,
            logging_steps=1,
            use_cpu=True,
            bf16=False,
            report_to=[],
            save_strategy="no",
            disable_tqdm=True,
        ),
    )
    trainer.train()
    log = trainer.state.log_history[0]
    return {name: value for name, value in log.items() if "answermatch" in name or name == "grad_norm"}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        plain, chat = step(QUESTION, folder), step([{"role": "user", "content": QUESTION}], folder)
    print(json.dumps({"plain": plain, "conversational": chat}))
