"""Flags that set up a model matcher or a judge."""

from dataclasses import dataclass, fields, replace
from typing import Annotated

from cyclopts import Group, Parameter

from answermatch.cli.options.model import CallOptions, parse_prices
from answermatch.errors import InputError
from answermatch.match.judges import ModelMatcher, load_matcher
from answermatch.match.judges.judge import MAX_TOKENS, Mode
from answermatch.match.judges.loading import is_local
from answermatch.models.loading import is_url

Switch = Annotated[bool, Parameter(show_default=False)]


_GROUP = Group("Model matcher", sort_key=6)


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class MatcherOptions:
    matcher: Annotated[str | None, Parameter(metavar="MODEL")] = None
    """Settle undecided rows with `local` or `local:FILE`, with `hf:NAME_OR_FOLDER`, or with a server's base URL."""
    matcher_model: Annotated[str | None, Parameter(metavar="NAME")] = None
    """The model's name on that server."""
    matcher_mode: Annotated[Mode, Parameter(metavar="MODE")] = "reason"
    """Reason and then decide, or score by one token's probability."""
    matcher_all: Switch = False
    """Send the rows that the rules decided too."""
    matcher_options: Switch = False
    """Show the model the question's wrong options."""
    matcher_tokens: Annotated[int, Parameter(metavar="N")] = MAX_TOKENS
    """The longest reply."""
    matcher_key_env: Annotated[str | None, Parameter(metavar="VARIABLE")] = None
    """The environment variable with the server's key, if it is not a usual one."""
    matcher_prices: Annotated[str | None, Parameter(metavar="IN,OUT")] = None
    """Prices for a million prompt and completion tokens, as in `0.15,0.60`."""
    criterion: Annotated[str | None, Parameter(metavar="TEXT")] = None
    """Judge by this criterion every answer that the rules do not accept, structured ones too."""
    reference_free: Switch = False
    """Judge with no reference. This is a baseline, and accepts too much."""

    def load(self, calls: CallOptions, has_model: bool = True) -> ModelMatcher | None:
        """None where no --matcher is given. `has_model` says whether the command may call another model."""
        if self.matcher is None:
            if given := [flag.name for flag in fields(self) if getattr(self, flag.name) != flag.default]:
                raise InputError(f"--{given[0].replace('_', '-')} needs --matcher")
            if calls.dry_run and not has_model:
                raise InputError("--dry-run counts the calls to a model, and needs --matcher")
            return None
        if is_url(self.matcher) and not self.matcher_model:
            raise InputError("--matcher with a server's URL needs --matcher-model NAME")
        return load_matcher(
            self.matcher,
            self.matcher_model,
            mode=self.matcher_mode,
            sees_all=self.matcher_all,
            wrong_options=self.matcher_options,
            criterion=self.criterion,
            reference_free=self.reference_free,
            max_tokens=self.matcher_tokens,
            key_variable=self.matcher_key_env,
            prices=parse_prices(self.matcher_prices, "--matcher-prices"),
            **calls.settings(),
        )


@Parameter(name="*", group=_GROUP)
@dataclass(frozen=True, kw_only=True)
class BudgetOptions:
    budget: Annotated[int | None, Parameter(metavar="N")] = None
    """Show the model at most N distinct rows, the least certain first."""
    matcher_first: Annotated[str | None, Parameter(metavar="local")] = None
    """Let `local` or `local:FILE` score the rows before --budget chooses among them."""

    def first(self, calls: CallOptions) -> ModelMatcher | None:
        """It runs in a dry run too, since it costs nothing and decides which rows the other model would see."""
        if self.matcher_first is None:
            return None
        if not is_local(self.matcher_first):
            raise InputError(f"--matcher-first takes `local` or local:FILE, not {self.matcher_first!r}")
        return load_matcher(self.matcher_first, **replace(calls, dry_run=False).settings())
