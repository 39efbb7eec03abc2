"""From a matcher's name and settings to a matcher."""

import logging
from typing import Any, get_args

from answermatch.errors import InputError
from answermatch.match.judges import local
from answermatch.match.judges.base import ModelMatcher
from answermatch.match.judges.judge import MAX_TOKENS, Judge, Mode
from answermatch.match.judges.small.adapter import read_adapter, shipped_adapter
from answermatch.match.judges.small.encoder import Encoder
from answermatch.match.judges.tasks import Criterion, Matching, ReferenceFree, Task
from answermatch.models.base import Model
from answermatch.models.cached import CachedModel
from answermatch.models.loading import is_url, load_model

_log = logging.getLogger(__name__)


def is_local(source: object) -> bool:
    return isinstance(source, str) and source.partition(":")[0] == "local"


def load_matcher(
    source: str | Model,
    name: str | None = None,
    *,
    mode: Mode = "reason",
    sees_all: bool = False,
    wrong_options: bool = False,
    criterion: str | None = None,
    reference_free: bool = False,
    max_tokens: int = MAX_TOKENS,
    **settings: Any,
) -> ModelMatcher:
    """A model matcher, for `Grader(matcher=...)`.

    `source` is "local", "local:FILE", or anything that `load_model` takes, as are `name` and the further `settings`.
    `criterion` and `reference_free` turn the matcher into a judge.
    """
    if mode not in get_args(Mode):
        raise InputError(f"unknown matcher mode {mode!r}; use reason or token")
    if max_tokens < 1:
        raise InputError(f"--matcher-tokens must be 1 or more, not {max_tokens}")
    if is_local(source):
        if name or mode != "reason" or sees_all or wrong_options or criterion is not None or reference_free:
            raise InputError(
                "the matcher `local` only sharpens the estimate; the other settings need hf:NAME or a server"
            )
        path = str(source).removeprefix("local").removeprefix(":")
        adapter = read_adapter(path) if path else shipped_adapter()
        model = Encoder(adapter, settings.get("device"), settings.get("concurrency", 8))
        return local.LocalMatcher(load_model(model, **settings), adapter)
    if isinstance(source, str) and not (is_url(source) or source.startswith("hf:")):
        raise InputError(
            f"{source!r} is not a matcher; give local, hf:NAME_OR_FOLDER, or a URL like http://localhost:8000/v1"
        )
    task = _task(sees_all, wrong_options, criterion, reference_free)
    if isinstance(source, CachedModel) and (name or settings):
        raise InputError("this model is already loaded; give its settings to load_model")
    return Judge(
        source if isinstance(source, CachedModel) else load_model(source, name, **settings), task, mode, max_tokens
    )


def as_matcher(given: object, strict: bool) -> ModelMatcher:
    matcher = load_matcher(given) if isinstance(given, str) else given
    if not isinstance(matcher, ModelMatcher):
        raise InputError(
            f'matcher must be "local", "hf:NAME" or what load_matcher returns, not a {type(given).__name__}'
        )
    if strict and isinstance(matcher, local.LocalMatcher):
        raise InputError("the matcher `local` only sharpens guesses, and strict grading gives a guess no credit")
    return matcher


def _task(sees_all: bool, wrong_options: bool, criterion: str | None, reference_free: bool) -> Task:
    if criterion is not None and not criterion.strip():
        raise InputError("the criterion is empty; say what a good response must do")
    if wrong_options and (criterion or reference_free):
        raise InputError("the wrong options are for the matcher, not for a judge with a criterion or with no reference")
    if reference_free:
        _log.warning("a judge with no reference accepts too many wrong answers; use it as a baseline, not as a score")
        return ReferenceFree(criterion or "")
    return Criterion(criterion, sees_all) if criterion else Matching(sees_all, wrong_options)
