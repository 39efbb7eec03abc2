"""The exceptions that callers can catch. A row that cannot be graded is a verdict, not an exception."""


class AnswermatchError(Exception):
    """Base class. The message is one line for the user, and names the fix where there is one."""


class InputError(AnswermatchError, ValueError):
    """A setting or a whole file is unusable."""
