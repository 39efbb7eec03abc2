"""Answers in free text: rules that can be sure, and a calibrated estimate for the rest."""

from answermatch.match.estimate.review import FreeText
from answermatch.match.estimate.scope import is_open
from answermatch.match.estimate.weights import Weights, load_weights

__all__ = ["FreeText", "Weights", "is_open", "load_weights"]
