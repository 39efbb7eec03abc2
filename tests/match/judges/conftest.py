from tests.support.fixtures import no_backoff, no_keys  # noqa: F401
