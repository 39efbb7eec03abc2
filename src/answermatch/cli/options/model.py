"""Flags that choose a model, and that govern calls to any model."""

from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Group, Parameter

from answermatch.errors import InputError
from answermatch.models.cached import CachedModel
from answermatch.models.loading import is_url, load_model


@Parameter(name="*", group=Group("Model calls", sort_key=7))
@dataclass(frozen=True, kw_only=True)
class CallOptions:
    """Shared by a command's model and its matcher."""

    dry_run: Annotated[bool, Parameter(show_default=False)] = False
    """Count the calls, tokens and cost, but call no model and write no rows."""
    cache: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Where replies are kept. By default `~/.cache/answermatch/replies.sqlite`."""
    no_cache: Annotated[bool, Parameter(show_default=False)] = False
    """Neither read nor keep replies."""
    concurrency: Annotated[int, Parameter(metavar="N")] = 8
    """Calls in flight to a server, or the batch size of an in-process model."""
    timeout: Annotated[float | None, Parameter(metavar="SECONDS")] = None
    """How long one try may take. By default 60, plus 1 for every 20 tokens allowed."""
    retries: Annotated[int, Parameter(metavar="N")] = 4
    """Further tries after a server's failure."""
    device: Annotated[str | None, Parameter(metavar="NAME")] = None
    """Where an in-process model runs, such as `cpu` or `cuda:1`. By default a GPU if there is one."""

    def settings(self) -> dict[str, Any]:
        """As `load_model` takes them."""
        if self.cache and self.no_cache:
            raise InputError("--cache and --no-cache contradict each other; give one")
        return {
            "cache": self.cache or not self.no_cache,
            "dry_run": self.dry_run,
            "concurrency": self.concurrency,
            "timeout": self.timeout,
            "retries": self.retries,
            "device": self.device,
        }


@Parameter(name="*", group=Group("Model", sort_key=5))
@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    model: Annotated[str | None, Parameter(metavar="MODEL")] = None
    """`hf:NAME_OR_FOLDER` to run in this process, or a server's base URL."""
    model_name: Annotated[str | None, Parameter(metavar="NAME")] = None
    """The model's name on that server."""
    model_key_env: Annotated[str | None, Parameter(metavar="VARIABLE")] = None
    """The environment variable with the server's key, if it is not a usual one."""
    model_prices: Annotated[str | None, Parameter(metavar="IN,OUT")] = None
    """Prices for a million prompt and completion tokens, as in `0.15,0.60`."""

    def load(self, calls: CallOptions) -> CachedModel | None:
        """None where no --model is given."""
        if self.model is None:
            if self.model_name or self.model_key_env or self.model_prices:
                raise InputError("--model-name, --model-key-env and --model-prices need --model")
            return None
        if is_url(self.model) and not self.model_name:
            raise InputError("--model with a server's URL needs --model-name NAME")
        prices = parse_prices(self.model_prices, "--model-prices")
        return load_model(
            self.model, self.model_name, prices=prices, key_variable=self.model_key_env, **calls.settings()
        )

    def require(self, calls: CallOptions, purpose: str) -> CachedModel:
        if (model := self.load(calls)) is None:
            raise InputError(f"{purpose} needs --model: hf:NAME_OR_FOLDER, or a server's URL with --model-name NAME")
        return model


def parse_prices(text: str | None, flag: str) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        prompt, completion = (float(part.strip(" $")) for part in text.split(","))
    except ValueError:
        raise InputError(f"{flag} {text}: expected IN,OUT for a million tokens each, as in 0.15,0.60") from None
    return prompt, completion
