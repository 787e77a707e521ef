import shlex
from collections import Counter
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from whowrote import Detector
from whowrote_server.commands.archive_options import ArchiveOptions
from whowrote_server.commands.tables import takes
from whowrote_server.problem import Problem
from whowrote_server.settings import DeviceOption, ModelOption, ThreadsOption
from whowrote_server.terminal import err, printable


@takes(ArchiveOptions)
def calibrate(
    source: ArchiveOptions,
    out: Annotated[
        Path, typer.Option("--out", "-o", file_okay=False, help="A new folder for the model.")
    ],
    before: Annotated[
        datetime,
        typer.Option(
            formats=["%Y-%m-%d"], help="Use posts from before this day.", show_default="2023-01-01"
        ),
    ] = datetime(2023, 1, 1),
    undated: Annotated[
        bool, typer.Option("--undated", help="Also use posts with no date: you vouch for them.")
    ] = False,
    max_posts: Annotated[int, typer.Option(min=1, help="Stop after this many posts.")] = 200_000,
    model: ModelOption = None,
    device: DeviceOption = "auto",
    threads: ThreadsOption = None,
) -> None:
    from whowrote_server.archives.norms import peoples_texts
    from whowrote_server.archives.progress import reading

    if out.exists() and any(out.iterdir()):
        raise Problem(f"{out} is not empty. Choose a new folder.")
    detector = Detector(model, device, threads)
    left_out: Counter[str] = Counter()
    try:
        with reading(source.archive()) as rows:
            texts = peoples_texts(rows, before.date(), undated, left_out)
            used = detector.calibrate(islice(texts, max_posts), out)
    finally:
        for cause, count in left_out.most_common():
            err.print(f"Left out {count:,} {cause}.")
    err.print(f"Set the thresholds from {used:,} posts. To use them:")
    err.print(printable(f"  whowrote serve --model {shlex.quote(str(out))}"))
