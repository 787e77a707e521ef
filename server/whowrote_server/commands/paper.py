import re
from typing import Annotated

import typer

from whowrote.paper.result import ABSTRACT_CHARACTERS, HEADINGS, NOTICE, Brief
from whowrote_server.commands.writing import SeedOption, checked, gather, open_models
from whowrote_server.settings import (
    DeviceOption,
    Settings,
    ThreadsOption,
    WriterModelOption,
    WriterUrlOption,
)
from whowrote_server.text_files import DEFAULT_ENCODING, EncodingOption, FileArgument, read_text


def paper(
    file: FileArgument,
    section: Annotated[str, typer.Option(help=f"{', '.join(HEADINGS)} or all.")] = "all",
    as_json: Annotated[bool, typer.Option("--json", help="Print the reply of /v1/paper.")] = False,
    seed: SeedOption = None,
    encoding: EncodingOption = DEFAULT_ENCODING,
    writer_model: WriterModelOption = None,
    writer_url: WriterUrlOption = None,
    device: DeviceOption = "auto",
    threads: ThreadsOption = None,
) -> None:
    from whowrote.paper.drafter import Drafter, finished

    abstract = read_text(file, encoding, ABSTRACT_CHARACTERS + 1)
    asked = checked(Brief, abstract=abstract, section=re.sub("[ -]", "_", section.lower()))
    models = open_models(
        Settings(writer_model=writer_model, writer_url=writer_url, device=device, threads=threads)
    )
    pieces = Drafter(models.writer).stream(asked.abstract, asked.section, seed)
    if as_json:
        print(finished(gather(pieces, show=False)).model_dump_json())
        return
    print(f"> {NOTICE}\n")
    if asked.section != "all":
        print(f"## {HEADINGS[asked.section]}\n")
    gather(pieces, show=True)
