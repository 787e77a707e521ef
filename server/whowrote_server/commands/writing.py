"""What the commands that write share."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from pydantic import BaseModel, ValidationError

from whowrote_server.api.schema import MAX_SEED
from whowrote_server.commands.download import prepare_writer
from whowrote_server.problem import Problem
from whowrote_server.settings import Settings
from whowrote_server.terminal import err, printable

if TYPE_CHECKING:
    from whowrote_server.writing.models import Models

Request = TypeVar("Request", bound=BaseModel)
SeedOption = Annotated[
    int | None, typer.Option(min=0, max=MAX_SEED, help="The same seed gives the same text.")
]


def checked(shape: type[Request], **fields: object) -> Request:
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise Problem(f"{first['loc'][0]}: {first['msg']}.") from None


def open_models(settings: Settings) -> "Models":
    """Says where text goes, or fetches the local model if this is its first use."""
    from whowrote_server.writing.models import NO_EXTRA, Models, has_extra

    if not has_extra():
        raise Problem(NO_EXTRA)
    models = Models(settings)
    if settings.writer_url:
        err.print(printable(f"The text is sent to {models.info().host}."))
    else:
        prepare_writer(models.model)
    return models


def gather(pieces: Iterable[str], show: bool) -> str:
    """The whole text. With `show`, each piece is printed as it comes."""
    if not show:
        with err.status("Writing."):
            return "".join(pieces)
    text = ""
    for piece in pieces:
        print(printable(piece), end="", flush=True)
        text += piece
    print(flush=True)
    return text
