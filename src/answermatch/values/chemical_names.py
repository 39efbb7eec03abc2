"""One spelling for the systematic name of a compound, which has had several: but-2-ene is 2-butene."""

import re

_CHAIN = "(?:meth|eth|prop|but|pent|hex|hept|oct|non|(?:un|do)?dec)"
_RING = "benzen|naphthalen|anthracen|furan|thiophen|pyrrol|pyridin|pyrimidin|piperidin|pyrrolidin|quinolin|indol"
_PARENT = rf"(?i:(?:cyclo)?{_CHAIN}(?:an|a)?|{_RING})"
_LOCANTS = r"\d\d?(?:,\d\d?){0,3}"
_SUFFIX = r"(?:di|tri|tetra)?(?:en|yn|ol|on|amin|thiol|yl|carb|sulfon)"
_STYLES = (
    # The locants go before the parent: 3-methylbutan-2-one is 3-methyl-2-butanone.
    (rf"({_PARENT}(?:e(?=-{_LOCANTS}-[^aeiouy]))?)-({_LOCANTS})-(?={_SUFFIX})", r"-\2-\1"),
    (r"(?<![\w)\]])-(?=\d)|(?<=-)-", ""),
    # Where only one place is possible, it need not be given: 2-cyclopenten-1-one, 1-methyl-1-cyclohexene.
    (rf"(?i)(cyclo{_CHAIN}[ey]n)-1-(?=ol|on)", r"\1"),
    (rf"(?i)(?:^|-)1-(?=cyclo{_CHAIN}(?:an(?:ol|on|amin|ecarb)|ene\b)|ethan(?:ol|on|amin))", ""),
)
_HAS_A_LOCANT = re.compile(rf"{_PARENT}e?(?:[ey]n)?-\d|\d-{_PARENT}")
_PLACED = re.compile(
    r"\b(o|m|p|ortho|meta|para)-(?=(di)?(?:nitro|amino|hydroxy|fluoro|chloro|bromo|iodo|m?eth(?:yl|oxy)))"
)
_PLACES = {"o": "2", "m": "3", "p": "4"}
_MAY_HAVE_ONE = re.compile(r"-(?:\d[-,]|(?<=\d-)[a-zA-Z]{3}|(?<=[omap]-)[a-n])")


def in_one_style(text: str) -> str:
    """The same text where it has no such name."""
    if not _MAY_HAVE_ONE.search(text):
        return text
    text = _PLACED.sub(lambda place: f"{'1,' * bool(place[2])}{_PLACES[place[1][0]]}-", text)
    return " ".join(map(_respelled, text.split(" "))) if _HAS_A_LOCANT.search(text) else text


def _respelled(word: str) -> str:
    for pattern, spelling in _STYLES if _HAS_A_LOCANT.search(word) else ():
        word = re.sub(pattern, spelling, word)
    return word
