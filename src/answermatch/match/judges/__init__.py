"""Matchers that ask a model."""

from answermatch.match.judges.base import ModelMatcher
from answermatch.match.judges.loading import as_matcher, load_matcher

__all__ = ["ModelMatcher", "as_matcher", "load_matcher"]
