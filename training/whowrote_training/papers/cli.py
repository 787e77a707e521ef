"""The `whowrote-train papers` commands. Each imports its own libraries."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whowrote_training.options import (
    ROWS,
    WRITER,
    Base,
    Layers,
    Report,
    Seed,
    TrialBase,
    Work,
    smaller,
    work_folder,
)

app = typer.Typer(no_args_is_help=True)


@app.callback(invoke_without_command=True)
def _train(
    context: typer.Context,
    data: Annotated[
        list[Path] | None, Option(help=f"Papers, as `extract` prints them. {ROWS}")
    ] = None,
    out: Annotated[Path | None, Option(help="The model folder to write.")] = None,
    written: Annotated[list[Path] | None, Option(help=f"Model-written papers. {ROWS}")] = None,
    work: Work = None,
    base: Base = WRITER,
    layers: Layers = 12,
    count: Annotated[int, Option(min=2, help="How many papers to learn from.")] = 180,
    held_out: Annotated[int, Option(min=2, help="Papers to measure each section on.")] = 20,
    report: Report = "dev",
    trial_base: TrialBase = None,
    trial_papers: Annotated[int, Option(min=2, help="Papers for each short run.")] = 120,
    seed: Seed = 0,
) -> None:
    """Train the abstract and section adapters, with --data and --out. Run it again to resume."""
    if context.invoked_subcommand:
        return
    if not (data and out):
        raise typer.BadParameter("Training needs both --data and --out.")
    from whowrote_training.papers.recipe import Plan, train_papers

    plan = Plan(
        base, layers, count, held_out, report, trial_base or smaller(base), trial_papers, seed
    )
    train_papers(data, written or [], out, work_folder(work, out), plan)
    print(f"Wrote the paper adapters to {out}. Their figures are in README.md there.")


@app.command()
def extract(
    paths: Annotated[
        list[Path], Argument(help=".tex files, source archives, projects, or folders of these.")
    ],
) -> None:
    """Print a JSON line for each LaTeX paper: its title, abstract and sections."""
    from whowrote_training.papers.extract import extract_papers

    if not extract_papers(paths):
        raise typer.Exit(1)


@app.command()
def fetch(
    categories: Annotated[list[str], Argument(help="arXiv categories, such as cs.CL or hep-th.")],
    out: Annotated[Path, Option(help="The folder to fill. Each category gets a folder in it.")],
    count: Annotated[
        int, Option(min=1, max=30_000, help="How many sources each category's folder should hold.")
    ] = 100,
    url: Annotated[
        str, Option(envvar="WHOWROTE_ARXIV_URL", help="arXiv's site for programs, or a mirror.")
    ] = "https://export.arxiv.org",
) -> None:
    """Download the newest papers' sources from arXiv. Run it again to resume."""
    from whowrote_training.papers.fetch import fetch_sources

    print(fetch_sources(categories, out, count, url))
