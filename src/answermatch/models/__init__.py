"""Language models behind one protocol."""

from answermatch.models.base import Completion, Continuation, Likelihood, Message, Model, ModelError, Reply, Request
from answermatch.models.loading import load_model
from answermatch.models.usage import Usage

__all__ = [
    "Completion",
    "Continuation",
    "Likelihood",
    "Message",
    "Model",
    "ModelError",
    "Reply",
    "Request",
    "Usage",
    "load_model",
]
