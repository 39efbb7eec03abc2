"""Short ways to write pools in tests."""

from answermatch.candidates import read_pool

QUESTION = "A box holds 6 pens. How many pens are in 7 boxes?"
PARTIAL = "Each of the 7 boxes holds 6 pens, so there are 7 * 6 = 42. To be sure of this, we check it by"
FRAGMENT = "First we note that the"


def pool(*texts, kind="number", question=QUESTION, **given):
    return read_pool(texts, kind=kind, question=question, **given)


def answering(*answers, **given):
    """Each candidate has working of its own, so that none is a copy."""
    return pool(*(f"Way {'I' * place}.\nAnswer: {answer}" for place, answer in enumerate(answers, 1)), **given)


def answers(found):
    return [candidate.answer for candidate in found.candidates]
