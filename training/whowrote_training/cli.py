"""The `whowrote-train` command. Each subcommand imports its own heavy libraries."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from whowrote import SetupError
from whowrote_training.options import (
    ROWS,
    WRITER,
    Base,
    Layers,
    Out,
    Report,
    Seed,
    TrialBase,
    Work,
    smaller,
    work_folder,
)
from whowrote_training.papers.cli import app as papers

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(papers, name="papers")

Model = Annotated[Path | None, Option(help="A detector's folder. Default: the shipped one.")]


@app.callback()
def _about() -> None:
    """Train and measure whowrote's models."""


@app.command()
def detector(
    train: Annotated[list[Path], Option(help=f"Posts to learn from. {ROWS}")],
    dev: Annotated[list[Path], Option(help=f"Posts to set thresholds on. {ROWS}")],
    out: Out,
    work: Work = None,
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
    name = train_detector(train, dev, out, work_folder(work, out), plan)
    print(f"Wrote {name} to {out}")


@app.command()
def quantizer(
    train: Annotated[list[Path], Option(help=f"People's posts to learn from. {ROWS}")],
    dev: Annotated[list[Path], Option(help=f"Posts to choose sizes and measure on. {ROWS}")],
    out: Out,
    sentences: Annotated[int, Option(min=200, help="How many to learn from.")] = 16_000,
    steps: Annotated[int, Option(min=1, help="Batches for each projection.")] = 800,
    seed: Seed = 0,
) -> None:
    """Train the codebook of sentence structures."""
    from whowrote_training.quantizer.recipe import train_quantizer

    print(train_quantizer(train, dev, out, sentences, steps, seed))


@app.command()
def retention(
    pairs: Annotated[list[Path], Option(help=f"Rated pairs, such as STS-B and PAWS. {ROWS}")],
    out: Out,
    rewrites: Annotated[
        list[Path] | None, Option(help=f"Sentences with faithful and wrong rewrites. {ROWS}")
    ] = None,
    posts: Annotated[
        list[Path] | None, Option(help=f"The posts that the rewrites point into. {ROWS}")
    ] = None,
    work: Work = None,
    count: Annotated[int, Option(min=30, help="How many pairs to train on.")] = 48_000,
    report: Report = "dev",
    seed: Seed = 0,
) -> None:
    """Train the model that scores how much meaning a rewrite keeps. Run it again to resume."""
    from whowrote_training.retention.recipe import train_retention

    work = work_folder(work, out)
    print(train_retention(pairs, rewrites or [], posts or [], out, work, count, report, seed))


@app.command()
def paraphraser(
    rewrites: Annotated[list[Path], Option(help=f"Sentences with their rewrites. {ROWS}")],
    train: Annotated[list[Path], Option(help=f"Posts for the adversarial loop. {ROWS}")],
    held_out: Annotated[list[Path], Option(help=f"Posts to measure on, at the end. {ROWS}")],
    out: Out,
    work: Work = None,
    quantizer: Annotated[
        Path | None, Option(help="A quantizer's folder. Default: the shipped one.")
    ] = None,
    base: Annotated[str, Option(help="The local writer's model.")] = WRITER,
    layers: Layers = 18,
    epochs: Annotated[int, Option(min=1, help="Passes over the rewrites.")] = 1,
    steps: Annotated[int, Option(min=1, help="Sentences for the adversarial loop.")] = 300,
    sentences: Annotated[int, Option(min=2, help="Held-out sentences to measure on.")] = 200,
    seed: Seed = 0,
) -> None:
    """Train the paraphrase adapter and its matrix of structures. Run it again to resume."""
    from whowrote_training.paraphrase.recipe import Plan, train_paraphraser

    plan = Plan(base, layers, epochs, steps, sentences, seed)
    work = work_folder(work, out)
    train_paraphraser(rewrites, train, held_out, quantizer, out, work, plan)
    print(f"Wrote the paraphraser to {out}. Its held-out rewrites are in {work / 'rewrites.txt'}")


@app.command()
def story(
    posts: Annotated[list[Path], Option(help=f"Posts with a title and a verdict. {ROWS}")],
    out: Out,
    written: Annotated[list[Path] | None, Option(help=f"Model-written stories. {ROWS}")] = None,
    work: Work = None,
    base: Base = WRITER,
    layers: Layers = 18,
    count: Annotated[int, Option(min=2, help="How many posts to learn from.")] = 300,
    held_out: Annotated[int, Option(min=2, help="How many titles to measure on.")] = 40,
    report: Report = "dev",
    trial_base: TrialBase = None,
    trial_posts: Annotated[int, Option(min=2, help="Posts for each short run.")] = 500,
    seed: Seed = 0,
) -> None:
    """Compare ways to find anchors, then train the story adapter. Run it again to resume."""
    from whowrote_training.story.recipe import Plan, train_story
    from whowrote_training.story.trials import Trials

    trials = Trials(trial_base or smaller(base), trial_posts, min(held_out, 20), seed)
    plan, work = Plan(base, layers, count, held_out, report, trials), work_folder(work, out)
    train_story(posts, written or [], out, work, plan)
    print(f"Wrote the story adapter to {out}. Its figures are in README.md there.")


@app.command()
def translation(
    modern: Annotated[list[Path], Option(help=f"By people and by neural engines. {ROWS}")],
    older: Annotated[list[Path], Option(help=f"By people and by phrase-based engines. {ROWS}")],
    english: Annotated[list[Path], Option(help=f"People's posts, to count words in. {ROWS}")],
    out: Out,
    pairs: Annotated[
        list[Path] | None, Option(help=f"More by engines, each with a person's. {ROWS}")
    ] = None,
    work: Work = None,
    t5_base: Annotated[str, Option(help="The T5 to compare with.")] = "google-t5/t5-small",
    t5_steps: Annotated[int, Option(min=1, help="Batches of 16, for each T5.")] = 200,
    t5_rows: Annotated[int, Option(min=1, help="Modern rows to compare on.")] = 1000,
    test: Annotated[bool, Option("--test", help="Also score the test splits, at last.")] = False,
    seed: Seed = 0,
) -> None:
    """Train the model that tells human from machine translation. Run it again to resume."""
    from whowrote_training.translation.recipe import Plan, train_translation

    plan = Plan(modern, older, pairs or [], english, t5_base, t5_steps, t5_rows, test, seed)
    print(train_translation(plan, out, work_folder(work, out)))


@app.command()
def evaluate(
    data: Annotated[
        list[Path], Argument(help="Splits: JSON Lines or CSV files, or folders of them.")
    ],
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
