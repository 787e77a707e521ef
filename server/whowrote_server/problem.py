"""The error for anything that the person at the terminal can put right."""

from collections.abc import Iterator
from contextlib import contextmanager

from whowrote import SetupError


class Problem(SetupError):
    """Its message names the cause and the fix, and is shown without a traceback."""


def missing_extra(extra: str, feature: str) -> str:
    return f"{feature} needs the {extra} extra. In the checkout, run: pip install '.[{extra}]'"


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Put this around the imports that an extra provides."""
    try:
        yield
    except ImportError:
        raise Problem(missing_extra(extra, feature)) from None
