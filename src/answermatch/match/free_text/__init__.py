"""Answers in free text: rules that can be sure, and a calibrated estimate for the rest."""

from answermatch.match.free_text.review import FreeText
from answermatch.match.free_text.scope import is_open
from answermatch.match.free_text.weights import Weights, load_weights

__all__ = ["FreeText", "Weights", "is_open", "load_weights"]
