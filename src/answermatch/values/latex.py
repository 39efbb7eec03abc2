"""One spelling for markup that has many, so that the patterns and the parser after it need to know only that one."""

import re

from answermatch.values.language import any_of
from answermatch.values.math.names import GREEK, table

_SIZES = " ".join(f"{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m"))
_FENCES = f"left right middle mleft mright {_SIZES}"
_INVISIBLE = "displaystyle textstyle limits nolimits allowbreak strut nonumber ensuremath underline small large Large"
USUAL = table(
    r"\frac dfrac tfrac cfrac nicefrac sfrac ; \binom dbinom tbinom ; \sqrt surd ; \cdot cdotp centerdot bullet ; "
    r"\le leq leqslant leqq ; \ge geq geqslant geqq ; \ne neq ; < lt ; > gt ; = equal ; + plus ; - minus ; "
    r"\approx thickapprox ; ( lparen ; ) rparen ; [ lbrack ; ] rbrack ; \{ lbrace ; \} rbrace ; | vert lvert rvert ; "
    r"\to rightarrow longrightarrow ; \dots ldots cdots dotsb dotsc dotsm ; \hbar hslash ; \pi uppi ; "
    r"\emptyset varnothing ; \setminus backslash smallsetminus ; : colon ; \tilde widetilde ; \hat widehat ; "
    r"\text textrm textnormal textup textsf texttt mbox hbox ; \mathrm mathsf mathtt ; \boldsymbol bm pmb ; "
    r"\quad qquad ; \, thinspace medspace thickspace enspace space"
)
USUAL |= {f"{prefix}{name}": f"\\{name}" for prefix in ("up", "text") for name in GREEK if name.isascii()}
USUAL |= dict.fromkeys(f"{_FENCES} {_INVISIBLE}".split(), "")
_COMMAND = re.compile(
    rf"\\(?<!\\\\)(?:(?:left|right)([.<>])|({any_of(filter(str.isalpha, USUAL))})(?![a-zA-Z])"
    r"|(?P<space>[:>]|hspace\*?\{[^{}]*+\}|m?kern ?[\d.]++ ?[a-z]{2})"
    r"|(?:[hv]?phantom|(?:text)?color)\{[^{}]*+\}|math(?:open|close)\{\}|(?=_))"
)
_ANGLE_BRACKETS = {"<": "\\langle ", ">": "\\rangle ", ".": ""}
_IDLE_GROUP = re.compile(
    r"\{(?:([-+=<>:])\}(?<![\^_\\]...)(?<![\^_] ...)(?<!(?:xt|rm|bf|et|ed)...)"
    r"|(?<=[\^_].)(?:\\(?:mathrm|text) ?)?(\{[^{}\s]*+\})\}"
    r"|(?<=_\w.)\}(?=\^))"
)
"""Braces that are no command's, as those of n{-}1, of x^{{2}} and v_{\\mathrm{f}}, and of v_0{}^2 are."""
_BRACED_BASE = re.compile(r"\{(?<![\\\w}\]^].)([a-zA-Z]|[\d.]++(?: ?\\(?:times|cdot) ?10)?)\}(?=[\^_])")
"""Braces are not printed, so the power of {6 \\cdot 10}^{-3} is the 10's."""
_HTML_SCRIPT = re.compile(r"<su([pb])>([^<>]{1,60})</su\1>")
_ITALIC_SYMBOL = re.compile(
    r"\*(?<![*\\].)(?:(?<![\w)].)|(?=[A-Za-z]{1,3}\*(?![A-Za-z\dα-ω(*])))([A-Za-z]{1,3})\*(?!\*)"
)
"""Where its stars cannot both multiply."""
PAD = "\x01"
_LOST_BACKSLASH = re.compile(
    r"\x0c(?=rac)|\t(?=imes|ext|heta|an\b|frac)|\x08(?=egin|eta|inom|oxed|ullet)|\r(?=ight|ho\b)|\x07(?=lpha|pprox)"
    r"|^(?=rac\{)"
)
_ESCAPES = {"\x0c": "\\f", "": "\\f", "\t": "\\t", "\x08": "\\b", "\r": "\\r", "\x07": "\\a"}
_LOOSE_ALIGNMENT = re.compile(r"&(?<!\\&)(?= ?(?:=|\\approx))|&(?<==&)|\\\\\s*+$")


def usual_latex(text: str) -> str:
    """It prints as the text does, apart from sizes, colours, underlines and the widths of spaces."""
    if not text.isprintable() or text.startswith("rac{"):
        text = with_backslashes(text)
    if "\\" in text:
        text = _COMMAND.sub(_usual_command, text).replace("{\\rm ", "\\mathrm{").replace("\\sqrt[]", "\\sqrt")
    if "<su" in text or "*" in text:
        text = padded_as_latex(text).replace(PAD, "")
    if "{" in text:
        text = _BRACED_BASE.sub(r"\1", _IDLE_GROUP.sub(r"\1\2", text))
    if ("&" in text or text.endswith("\\\\")) and "\\begin" not in text:
        text = _LOOSE_ALIGNMENT.sub("", text)
    return text


def with_backslashes(text: str) -> str:
    """JSON and Python turn the start of \\frac into a form feed, which is stripped like any space."""
    return _LOST_BACKSLASH.sub(lambda found: _ESCAPES[found[0]], text)


def padded_as_latex(text: str) -> str:
    """With LaTeX for HTML's scripts and no stars around a symbol. Two runs of PAD keep the length of each."""
    for _ in range(2):  # a script may hold another
        text = _HTML_SCRIPT.sub(_padded_script, text) if "<su" in text else text
    return _ITALIC_SYMBOL.sub(rf"{PAD}\1{PAD}", text) if "*" in text else text


def _padded_script(script: re.Match[str]) -> str:
    return f"{'^' if script[1] == 'p' else '_'}{{{script[2].center(len(script[0]) - 3, PAD)}}}"


def _usual_command(found: re.Match[str]) -> str:
    return USUAL[found[2]] if found[2] else _ANGLE_BRACKETS[found[1]] if found[1] else "\\," * bool(found["space"])
