"""The user's own objects, by name."""

import importlib
import os
import sys
from typing import Any

from answermatch.errors import InputError


def load_object(name: str, flag: str) -> Any:
    """The object that `module:name` names, or an instance if that is a class."""
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise InputError(f"{flag} {name}: expected MODULE:NAME, as in my_rules:IsbnMatcher")
    # A console script, unlike `python -m`, does not look in the working folder.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = getattr(importlib.import_module(module.removesuffix(".py")), attribute)
        return found() if isinstance(found, type) else found
    except Exception as problem:
        raise InputError(f"{flag} {name}: cannot be loaded: {type(problem).__name__}: {problem}") from None
