"""From the flags for where the work runs to an engine."""

from answermatch.errors import InputError
from answermatch.runner.engines import Engine, Processes


def engine_for(workers: int | None, engine: str | None, address: str | None) -> Engine:
    if engine not in (None, "local", "ray"):
        raise InputError(f"unknown engine {engine!r}; use local or ray")
    if engine == "local" and address is not None:
        raise InputError("--address names a Ray cluster, so it cannot go with --engine local")
    if engine == "ray" or address is not None:
        from answermatch.runner.ray_data import RayData

        return RayData(address, workers)
    return Processes(1 if workers is None else workers)
