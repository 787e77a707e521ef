"""The `whowrote-train` command. Each subcommand imports its own heavy libraries."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whowrote import SetupError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

ROWS = "A JSON Lines file, or a folder of them. Repeat for more."
Model = Annotated[Path | None, Option(help="A detector's folder. Default: the shipped one.")]
Seed = Annotated[int, Option(help="The same seed and data give the same result.")]


@app.callback()
def _about() -> None:
    """Train and measure whowrote's models."""


@app.command()
def detector(
    train: Annotated[list[Path], Option(help=f"Posts to learn from. {ROWS}")],
    dev: Annotated[list[Path], Option(help=f"Posts to set thresholds on. {ROWS}")],
    out: Annotated[Path, Option(help="The model folder to write.")],
    work: Annotated[
        Path | None, Option(help="Checkpoints, to resume from. Default: runs/<name of --out>.")
    ] = None,
    base: Annotated[
        str, Option(help="A pretrained encoder.")
    ] = "ibm-granite/granite-embedding-small-english-r2",
    start: Annotated[
        str | None, Option(help="A detector's folder, or `shipped`: train its encoder further.")
    ] = None,
    layers: Annotated[int, Option(min=1, help="How many of the base's layers to keep.")] = 6,
    steps: Annotated[int, Option(min=1, help="Batches of about 3,000 tokens.")] = 6000,
    learning_rate: Annotated[float, Option(min=0)] = 2e-4,
    crops: Annotated[int, Option(min=1000, help="Examples for the n-gram model.")] = 600_000,
    hold_out: Annotated[
        list[str] | None, Option(help="A source or generator whose AI rows are not trained on.")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Train a detector. Run it again to resume."""
    from whowrote.detect.folder import SHIPPED
    from whowrote_training.detector.recipe import Plan, train_detector

    start = str(SHIPPED) if start == "shipped" else start
    plan = Plan(base, layers, steps, learning_rate, crops, seed, hold_out or [], start)
    name = train_detector(train, dev, out, work or Path("runs", out.resolve().name), plan)
    print(f"Wrote {name} to {out}")


@app.command()
def evaluate(
    data: Annotated[list[Path], Argument(help="Splits: JSON Lines files, or folders of them.")],
    model: Model = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of tables.")] = False,
    page: Annotated[
        Path | None,
        Option(help="Write the full accuracy page here: passages, audit, plot and peer too."),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Report false flags and AI text caught, by slice."""
    from whowrote_training.evaluate.command import run_evaluation

    print(run_evaluation(data, model, as_json, page, seed))


@app.command()
def mine(
    data: Annotated[list[Path], Argument(help="Training posts. Never test data.")],
    out: Annotated[Path, Option(help="The JSON Lines file to write.")],
    count: Annotated[int, Option(min=1, help="How many posts to keep.")] = 2000,
    model: Model = None,
) -> None:
    """Find the people's posts that the detector scores highest."""
    from whowrote_training.mirror.mine import mine_posts

    print(mine_posts(data, out, count, model))


@app.command()
def mirror(
    data: Annotated[list[Path], Argument(help="People's posts, such as those that `mine` found.")],
    out: Annotated[Path, Option(help="The .jsonl file to add to.")],
    url: Annotated[str, Option(help="An OpenAI-compatible endpoint. It is sent each topic.")],
    writer: Annotated[str, Option("--model", help="The endpoint's name for the model.")],
    key: Annotated[
        str, Option(envvar="WHOWROTE_MIRROR_KEY", help="Its API key.", show_default=False)
    ] = "none",
    count: Annotated[int | None, Option(min=1, help="Mirror only the first so many.")] = None,
    parallel: Annotated[int, Option(min=1, help="Requests at a time.")] = 4,
    seed: Seed = 0,
) -> None:
    """Have a model write a counterpart to each post. Run it again to resume."""
    from whowrote_training.mirror.write import Endpoint, write_mirrors

    print(write_mirrors(data, out, Endpoint(url, writer, key, parallel), count, seed))


def main() -> None:
    try:
        app()
    except (SetupError, OSError) as error:
        sys.exit(f"whowrote-train: {error}")
    except ModuleNotFoundError as error:
        sys.exit(
            f"whowrote-train needs {error.name}. In the project's folder, run:"
            ' pip install ".[train]"'
        )
