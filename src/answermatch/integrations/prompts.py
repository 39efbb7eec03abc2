"""What a trainer's prompt says: the question, and whether the response starts inside a reasoning block."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

_USER_TURN = re.compile(
    r"<\|im_start\|>user\n|<\|start_header_id\|>user<\|end_header_id\|>|<start_of_turn>user\n|<\|turn>user\n"
    r"|<｜User｜>|<\|user\|>|<\|start\|>user<\|message\|>|<\|im_user\|>user<\|im_middle\|>|\[INST\]"
)
_TURN_ENDS = re.compile(
    r"<[|｜][\w▁]+[|｜]>(?<!_start\|>)(?<!_pad\|>)(?<!vision_end\|>)|<end_of_turn>|<turn\|>|\[/INST\]"
)


def question_of(prompt: Any) -> Any:
    """The user's last turn, where a chat template has been applied. Any other prompt stays as it is."""
    if not isinstance(prompt, str) or len(turns := _USER_TURN.split(prompt)) == 1:
        return prompt
    return _TURN_ENDS.split(turns[-1], maxsplit=1)[0].strip()


def opening_of(prompt: Any, tags: Sequence[str]) -> str:
    """The tag with which a prompt ends by opening a reasoning block, if it does."""
    if isinstance(prompt, list) and prompt and isinstance(prompt[-1], Mapping):
        prompt = prompt[-1].get("content") if prompt[-1].get("role") == "assistant" else None
    if isinstance(prompt, list) and prompt and isinstance(prompt[-1], Mapping):
        prompt = prompt[-1].get("text")
    ending = prompt.rstrip() if isinstance(prompt, str) else ""
    return next((f"<{tag}>" for tag in tags if ending.endswith(f"<{tag}>")), "")


def after_prefill(prefill: str, completion: Any) -> Any:
    """The completion with the text that the prompt had already put in the model's mouth."""
    if not prefill:
        return completion
    if isinstance(completion, str):
        return prefill + completion
    last = completion[-1] if isinstance(completion, list) and completion else None
    # A trainer that has split the reasoning off has dealt with the prefill too.
    if isinstance(last, Mapping) and isinstance(last.get("content"), str) and not last.get("reasoning_content"):
        return [*completion[:-1], {**last, "content": prefill + last["content"]}]
    return completion
