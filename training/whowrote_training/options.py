"""The options that several recipes' commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from whowrote.writer import DEFAULT

WRITER = DEFAULT
ROWS = "A JSON Lines or CSV file, or a folder of them. Repeat for more."
Out = Annotated[Path, Option(help="The model folder to write.")]
Work = Annotated[
    Path | None, Option(help="Checkpoints, to resume from. Default: runs/<name of --out>.")
]
Seed = Annotated[int, Option(help="The same seed and data give the same result.")]
Report = Annotated[Literal["dev", "test"], Option(help="The split to measure: test only at last.")]
Base = Annotated[str, Option(help="Any causal model: a name on huggingface.co, or a folder.")]
TrialBase = Annotated[
    str | None,
    Option(help="The model for short runs. Default: --base, or the default's smaller sibling."),
]
Layers = Annotated[int, Option(min=1, help="How many of its last layers to adapt.")]


def work_folder(work: Path | None, out: Path) -> Path:
    return work or Path("runs", out.resolve().name)


def smaller(base: str) -> str:
    return "HuggingFaceTB/SmolLM2-135M-Instruct" if base == WRITER else base
