"""What a run was made of. Two runs with one run id and one cache write the same rows."""

import hashlib
import os
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from answermatch.candidates import diagnosis, stored
from answermatch.candidates.asking import prompts_version
from answermatch.version import __version__

FORMAT = 1
PARSER_VERSION = f"{__version__}:{diagnosis.VERSION}"


class Manifest(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    run_id: str = ""
    """A hash of everything else here."""
    command: str
    seed: int
    input_hash: str = ""
    """Of the rows as they were read, so that a file's name and compression do not count."""
    models: dict[str, str] = {}
    versions: dict[str, str | None]
    settings: dict[str, Any]

    def for_input(self, input_hash: str) -> "Manifest":
        bound = replace(self, input_hash=input_hash, run_id="")
        return replace(bound, run_id=hashlib.sha256(stored.encode(bound)).hexdigest()[:16])

    def differences(self, earlier: "Manifest") -> list[str]:
        """What has changed. The input is compared only once it is known."""
        now, then = _flat(self), _flat(earlier)
        names = [name for name in now | then if name != "run_id" and (self.input_hash or name != "input_hash")]
        return [
            f"{name} was {then.get(name)} and is {now.get(name)}" for name in names if now.get(name) != then.get(name)
        ]

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Manifest":
        return stored.load(cls, path, "manifest", FORMAT, "run_id")


def versions(rulebook: str | None = None, scorer: str | None = None) -> dict[str, str | None]:
    return {"prompts": prompts_version(), "parser": PARSER_VERSION, "rulebook": rulebook, "scorer": scorer}


def _flat(manifest: Manifest) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in msgspec.to_builtins(manifest).items():
        flat |= {f"{name}.{key}": inner for key, inner in value.items()} if isinstance(value, dict) else {name: value}
    return flat
