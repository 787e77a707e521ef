"""The `whowrote` command."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

# Each is a function or a Typer of that name, in the module of that name under `commands`.
COMMANDS = {
    "serve": "Run the server that the extension talks to.",
    "check": "Check one text. No server is needed.",
    "scan": "Check every post of an archive.",
    "calibrate": "Set the thresholds from a forum's own posts from before 2023.",
    "paraphrase": "Reword one text in other sentence structures.",
    "story": "Write a story in the manner of r/AmItheAsshole.",
    "paper": "Draft a paper's sections, as Markdown, from its abstract.",
    "translation": "Tell human from machine translation into English.",
    "download": "Fetch the models for writing now, and not on their first use.",
    "doctor": "Check the set-up, and say what to fix. Takes the settings of `serve`.",
    "openapi": "Print the API's OpenAPI document.",
    "keys": "Manage keys. Changes need no restart.",
}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("whowrote"))
        raise typer.Exit


def _whowrote(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Find likely AI-written passages, with a model that runs on your own machine."""


def app_for(asked: str | None) -> typer.Typer:
    """Only the command `asked` is imported, so that it starts quickly. The rest are just listed."""
    # Typer's own tracebacks can print local variables, which hold posts and keys.
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_whowrote)
    for name, summary in COMMANDS.items():
        module = import_module(f"whowrote_server.commands.{name}") if name == asked else None
        command = getattr(module, name) if module else lambda: None
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            app.command(name, help=summary)(command)
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has every character.
    try:
        app_for(next((each for each in sys.argv if each in COMMANDS), None))(prog_name="whowrote")
    except Exception as error:
        from whowrote import SetupError
        from whowrote.writer.interface import WriterError
        from whowrote_server.terminal import complain

        if not isinstance(error, SetupError | WriterError | OSError):
            raise
        if isinstance(error, OSError) and error.filename:
            complain(f"{error.filename}: {error.strerror}.")
        else:
            complain(error)
        sys.exit(1)
