"""The matrix of chances that structure j suits a sentence of structure i."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from whowrote.errors import SetupError
from whowrote.paraphrase.codebook import Code

SUITS = "suits.json"
Chances = NDArray[np.float64]


class _File(BaseModel):
    format: Literal[1] = 1
    chances: dict[str, dict[str, float]]


def uniform(codes: Sequence[Code]) -> Chances:
    asked = np.array([code.instruction is not None for code in codes])
    return np.tile(asked / asked.sum(), (len(codes), 1))


def draw(chances: Chances, count: int, rng: np.random.Generator) -> list[int]:
    """Structures from one row of the matrix. One repeats only if too few others suit at all."""
    likely = np.where(chances >= chances.max() / 20, chances, 0)
    different = min(count, int(np.count_nonzero(likely)))
    drawn = rng.choice(len(likely), different, replace=False, p=likely / likely.sum())
    return [int(each) for each in np.resize(drawn, count)]


def save_suits(folder: Path, chances: Chances, codes: Sequence[Code]) -> None:
    names = [code.name for code in codes]
    rows = (dict(zip(names, row, strict=True)) for row in chances.round(5).tolist())
    file = _File(chances=dict(zip(names, rows, strict=True)))
    (folder / SUITS).write_text(file.model_dump_json(indent=1) + "\n", encoding="utf-8")


def load_suits(folder: Path, codes: Sequence[Code]) -> Chances:
    try:
        chances = _File.model_validate_json((folder / SUITS).read_bytes()).chances
        return np.array([[chances[row.name][column.name] for column in codes] for row in codes])
    except (OSError, ValueError, KeyError) as error:
        raise SetupError(f"{folder} holds no paraphraser for this quantizer: {error}") from error
