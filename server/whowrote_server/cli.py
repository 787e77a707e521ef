"""The `whowrote` command."""

import io
import sys
from typing import Annotated

import typer

from whowrote import SetupError
from whowrote.writer.interface import WriterError
from whowrote_server.commands import (
    calibrate,
    check,
    doctor,
    download,
    keys,
    openapi,
    paper,
    paraphrase,
    scan,
    serve,
    story,
    translation,
)
from whowrote_server.problem import Problem
from whowrote_server.terminal import complain

# Typer's own tracebacks can print local variables, which hold posts and keys.
app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(check.check)
app.command()(scan.scan)
app.command()(calibrate.calibrate)
app.command()(paraphrase.paraphrase)
app.command()(story.story)
app.command()(paper.paper)
app.command()(translation.translation)
app.command()(download.download)
app.command()(doctor.doctor)
app.add_typer(keys.app, name="keys")
app.command()(openapi.openapi)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("whowrote"))
        raise typer.Exit


@app.callback()
def _whowrote(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Find likely AI-written passages, with a model that runs on your own machine."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has every character.
    try:
        app(prog_name="whowrote")
    except (Problem, SetupError, WriterError) as problem:
        complain(problem)
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else error)
        sys.exit(1)
