"""Lets several commands share a table of options, which Typer alone would have each repeat."""

import inspect
from collections.abc import Callable
from typing import Any


def takes(table: type) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Turn a command's first parameter, a `table` dataclass, into an option for each field."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        shared = inspect.signature(table).parameters
        _, *own = inspect.signature(command).parameters.values()
        parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared.values())]

        def with_options(**options: Any) -> None:
            command(table(**{name: options.pop(name) for name in shared}), **options)

        with_options.__name__ = command.__name__
        with_options.__annotations__ = {each.name: each.annotation for each in parameters}
        with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return with_options

    return decorate
