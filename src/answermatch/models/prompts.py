"""Putting text that a graded model wrote into a prompt for another."""

import re

# Closing tags, chat control tokens, and anything shaped like an opening tag. "x < 3" and "a<b" stay as they are.
_OPENS_MARKUP = re.compile(
    r"<(?=\s{0,8}[/|｜]|\s{0,8}[A-Za-z][\w:▁-]{0,40}(?:\s[^<>\n=]{0,40}=[^<>\n]{0,80})?\s{0,8}/?>)"
)
_BRACKET_TOKEN = re.compile(r"\[(?=/?(?:INST|SYSTEM_PROMPT|THINK|TOOL_CALLS)\])")


def quoted(text: str) -> str:
    """The text, unable to open or close a tag, or to end the turn that it stands in."""
    return _BRACKET_TOKEN.sub("&#91;", _OPENS_MARKUP.sub("&lt;", text))
