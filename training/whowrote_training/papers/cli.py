"""The `whowrote-train papers` commands. Each imports its own libraries."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

app = typer.Typer(no_args_is_help=True)


@app.callback()
def _about() -> None:
    """Collect papers, and turn them into text to learn from."""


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
