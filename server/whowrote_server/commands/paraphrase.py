import sys
from collections import Counter
from typing import Annotated

import typer

from whowrote.paraphrase.result import MAX_CHARACTERS, MAX_KEEP, REASONS, Paraphrase
from whowrote_server.commands.writing import SeedOption, open_models
from whowrote_server.problem import Problem
from whowrote_server.settings import (
    DeviceOption,
    Settings,
    ThreadsOption,
    WriterModelOption,
    WriterUrlOption,
)
from whowrote_server.terminal import err, printable
from whowrote_server.text_files import DEFAULT_ENCODING, EncodingOption, FileArgument, read_text


def paraphrase(
    file: FileArgument,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD", help="A word or phrase that must survive. Repeat for more."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the reply of /v1/paraphrase.")
    ] = False,
    seed: SeedOption = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
    writer_model: WriterModelOption = None,
    writer_url: WriterUrlOption = None,
    device: DeviceOption = "auto",
    threads: ThreadsOption = None,
) -> None:
    from whowrote_server.writing.models import NO_PARSER, has_extra, has_parser

    if has_extra() and not has_parser():
        raise Problem(NO_PARSER)
    text = read_text(file, encoding, MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise Problem(f"The text is over {MAX_CHARACTERS:,} characters. Paraphrase it in parts.")
    if len(keep or ()) > MAX_KEEP:
        raise Problem(f"--keep may be given {MAX_KEEP} times at most.")
    models = open_models(
        Settings(writer_model=writer_model, writer_url=writer_url, device=device, threads=threads)
    )
    sentences = []
    with err.status("Loading the models.") as status:
        for sentence in models.paraphraser.stream(text, keep or (), seed):
            sentences.append(sentence)
            status.update(f"Rewording: {sentence.end / len(text):.0%}.")
    result = Paraphrase.of(text, sentences)
    if as_json:
        print(result.model_dump_json())
    else:
        _show(result)


def _show(result: Paraphrase) -> None:
    text = printable(result.text) if sys.stdout.isatty() else result.text
    print(text, end="" if text.endswith("\n") else "\n", flush=True)
    left = Counter(sentence.reason for sentence in result.sentences if sentence.reason)
    for reason, count in left.items():
        err.print(f"{count} of {len(result.sentences)} sentences: {REASONS[reason]}", style="dim")
    if not result.sentences:
        err.print("There is no prose to reword.", style="dim")
