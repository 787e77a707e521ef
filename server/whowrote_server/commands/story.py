from typing import Annotated

import typer

from whowrote.story.result import DEFAULT_WORDS, Premise
from whowrote_server.commands.writing import SeedOption, checked, gather, open_models
from whowrote_server.settings import (
    DeviceOption,
    Settings,
    ThreadsOption,
    WriterModelOption,
    WriterUrlOption,
)
from whowrote_server.terminal import err, printable


def story(
    title: Annotated[str, typer.Argument(help='Such as "AITA for skipping a wedding?"')],
    verdict: Annotated[
        str, typer.Option(metavar="YTA|NTA", help="Whether the narrator is in the wrong, or not.")
    ] = "NTA",
    anchor: Annotated[
        list[str] | None,
        typer.Option(metavar="PHRASE", help="A phrase to work in. Repeat for more."),
    ] = None,
    max_words: Annotated[int, typer.Option(help="The story ends within this.")] = DEFAULT_WORDS,
    as_json: Annotated[bool, typer.Option("--json", help="Print the reply of /v1/story.")] = False,
    seed: SeedOption = None,
    writer_model: WriterModelOption = None,
    writer_url: WriterUrlOption = None,
    device: DeviceOption = "auto",
    threads: ThreadsOption = None,
) -> None:
    from whowrote.story.storyteller import Storyteller, finished

    asked = checked(
        Premise, title=title, verdict=verdict.upper(), anchors=anchor or [], max_words=max_words
    )
    models = open_models(
        Settings(writer_model=writer_model, writer_url=writer_url, device=device, threads=threads)
    )
    teller = Storyteller(models.writer)
    pieces = teller.stream(asked.title, asked.verdict, asked.anchors, max_words, seed)
    told = finished(gather(pieces, show=not as_json), asked.anchors)
    if as_json:
        print(told.model_dump_json())
        return
    unused = f" Not worked in: {', '.join(told.unused_anchors)}." if told.unused_anchors else ""
    err.print(printable(told.notice + unused), style="dim")
