"""Matchers that ask a model."""

from answermatch.match.judges.base import ModelMatcher
from answermatch.match.judges.loading import load_matcher

__all__ = ["ModelMatcher", "load_matcher"]
