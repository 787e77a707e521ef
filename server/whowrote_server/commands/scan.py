from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whowrote import Detector
from whowrote.detect.result import DEFAULT_SENSITIVITY, FALSE_FLAG_RATES
from whowrote_server import wording
from whowrote_server.commands.archive_options import ArchiveOptions
from whowrote_server.commands.tables import takes
from whowrote_server.problem import Problem
from whowrote_server.settings import DeviceOption, ModelOption, SensitivityOption, ThreadsOption
from whowrote_server.terminal import err, printable

if TYPE_CHECKING:
    from whowrote_server.archives.tally import Tally


@takes(ArchiveOptions)
def scan(
    source: ArchiveOptions,
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            dir_okay=False,
            help="A .jsonl, .csv or .parquet file. A scan to a file resumes if it is stopped.",
            show_default="JSON Lines on standard output",
        ),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Also write an HTML report here.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an earlier or unfinished scan.")
    ] = False,
    sensitivity: SensitivityOption = DEFAULT_SENSITIVITY,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Score on a Ray cluster: auto, or HOST:PORT."),
    ] = None,
    model: ModelOption = None,
    device: DeviceOption = "auto",
    threads: ThreadsOption = None,
) -> None:
    from whowrote_server.archives.report import render_report
    from whowrote_server.archives.scan import Scan, Scorer, bad_rows_file
    from whowrote_server.archives.score import score_batch

    _check_targets(source.files, [path for path in (out, report) if path])
    detector = Detector(model, "cpu" if ray else device, threads)
    score: Scorer = partial(map, lambda batch: score_batch(batch, detector, sensitivity))
    if ray:
        from whowrote_server.archives.cluster import score_on_ray

        score = partial(
            score_on_ray,
            address=ray,
            model=model,
            name=detector.name,
            device=device,
            sensitivity=sensitivity,
        )
    job = Scan(source.archive(), score, detector.name, sensitivity)
    tally = job.to_file(out, overwrite) if out else job.to_stdout()
    if report:
        report.write_text(render_report(tally, source.files, detector.name, sensitivity), "utf-8")
    _summarize(tally, FALSE_FLAG_RATES[sensitivity])
    bad_rows = bad_rows_file(out) if out and tally.bad_rows else None
    for title, path in {"Results": out, "Report": report, "Bad rows": bad_rows}.items():
        if path:
            err.print(printable(f"{title}: {path}"))


def _check_targets(inputs: list[Path], targets: list[Path]) -> None:
    """Before the scan, since it may take hours."""
    taken = {file.resolve() for file in inputs}
    for target in targets:
        if target.resolve() in taken:
            raise Problem(f"{target} is already a file of this scan. Choose another name.")
        if not target.parent.is_dir():
            raise Problem(f"There is no folder {target.parent} to write {target.name} in.")
        taken.add(target.resolve())


def _summarize(tally: "Tally", rate: float) -> None:
    total = tally.total
    err.print(
        f"Flagged {total.flagged:,} of {total.scored:,} scored posts as likely AI-written"
        f" ({wording.percent(total.share)}). Expect about {total.scored * rate:,.1f} false flags"
        f" ({wording.percent(rate)})."
    )
    if tally.not_scored:
        counts = tally.not_scored.most_common()
        reasons = (f"{count:,} {wording.REASON_LABELS[reason]}" for reason, count in counts)
        err.print(f"Not scored: {'; '.join(reasons)}.")
    if tally.bad_rows:
        err.print(f"Rows that could not be read: {tally.bad_rows:,}.")
