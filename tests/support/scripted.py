"""A Model whose replies a test writes."""

from answermatch.models.base import Completion, Likelihood, ModelError, Reply


class ScriptedModel:
    """`script` is one reply for every request, or a function from a request to its reply.

    A reply is a text, a Completion, a Reply, a dict of first-token log-probabilities, or a list with one for each
    sample. `likelihood` maps a Continuation to its log-probability. `requests` records what was asked.
    """

    def __init__(self, script="", likelihood=None, name="scripted"):
        self.script, self.likelihood, self.name = script, likelihood, name
        self.requests, self.continuations = [], []

    @property
    def prompts(self):
        return [request.messages[-1].content for request in self.requests]

    def generate(self, requests):
        self.requests += requests
        return [self._reply(request) for request in requests]

    def _reply(self, request):
        given = self.script(request) if callable(self.script) else self.script
        if isinstance(given, Reply):
            return given
        completions = tuple(map(_completion, given if isinstance(given, list) else [given] * request.samples))
        return Reply(
            completions=completions,
            prompt_tokens=sum(self.count_tokens(message.content) for message in request.messages),
            completion_tokens=sum(self.count_tokens(completion.text) for completion in completions),
        )

    def score(self, continuations):
        if self.likelihood is None:
            raise ModelError("this server cannot score a given text")
        self.continuations += continuations
        return [
            Likelihood(
                logprob=self.likelihood(each),
                tokens=self.count_tokens(each.text),
                prompt_tokens=self.count_tokens(each.context + each.text),
            )
            for each in continuations
        ]

    def count_tokens(self, text):
        return len(text.split())


def _completion(given):
    if isinstance(given, dict):
        return Completion(max(given, key=given.get), "length", given)
    return given if isinstance(given, Completion) else Completion(given, "stop")
