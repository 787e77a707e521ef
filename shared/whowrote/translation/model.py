"""A translation model's weights, and the files that hold them."""

import hashlib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Literal, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from whowrote.errors import SetupError
from whowrote.translation.features import PARTS, Mode, Tables
from whowrote.translation.grams import Floats, Table

SHIPPED = Path(__file__).parents[1] / "models" / "translation"
SETTINGS, WEIGHTS = "translation.json", "weights.npz"


@dataclass(frozen=True)
class Kernel:
    """Likeness to some training rows, by a Gaussian kernel."""

    mean: Floats
    spread: Floats
    centres: NDArray[np.float16]

    def standard(self, vectors: Floats) -> Floats:
        return np.clip((vectors - self.mean) / self.spread, -4, 4)

    def likeness(self, standard: Floats) -> Floats:
        centres = self.centres.astype(np.float64)
        squares = (standard**2).sum(axis=1)[:, None] + (centres**2).sum(axis=1)
        likeness: Floats = np.exp((standard @ centres.T - squares / 2) / len(self.mean))
        return likeness


def mixed(logits: Floats) -> Floats:
    """The logit of M, from columns of logits: M if modern, M if older, and older.

    Phrase-based engines are further from a reference than people are, and neural ones nearer.
    """
    yes, no = -np.logaddexp(0, -logits).T, -np.logaddexp(0, logits).T
    machine, person = (np.logaddexp(each[0] + no[2], each[1] + yes[2]) for each in (yes, no))
    logit: Floats = machine - person
    return logit


@dataclass(frozen=True)
class Svm(Kernel):
    weights: Floats
    """A row for each centre and then each feature; the three columns of `mixed`, calibrated."""
    bias: Floats

    def logits(self, vectors: Floats) -> Floats:
        standard = self.standard(vectors)
        return mixed(np.hstack([self.likeness(standard), standard]) @ self.weights + self.bias)


def pooled(logits: Floats, likeness: float) -> float:
    """The logit of several sentences. Being alike, each further one counts for less."""
    return float(logits.sum() / (1 + likeness * (len(logits) - 1)))


class Settings(BaseModel, frozen=True):
    format: Literal[1] = 1
    likeness: float
    """How alike one document's sentences are, for `pooled`."""
    accuracy: dict[Mode, dict[int, float]]
    """By the number of sentences."""


@dataclass(frozen=True)
class Model:
    tables: Tables
    svms: dict[Mode, Svm]
    settings: Settings
    name: str = ""

    def save(self, folder: Path) -> None:
        arrays: dict[str, NDArray[np.generic] | float] = {}
        for name, table in self.tables.items():
            arrays[f"table/{name}"], arrays[f"step/{name}"] = table.packed()
        for mode, svm in self.svms.items():
            arrays |= {f"{mode}/{name}": array for name, array in vars(svm).items()}
        np.savez_compressed(folder / WEIGHTS, allow_pickle=False, **arrays)
        settings = self.settings.model_dump_json(indent=1)
        (folder / SETTINGS).write_text(settings + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            settings = Settings.model_validate_json((folder / SETTINGS).read_bytes())
            with np.load(folder / WEIGHTS) as file:
                names = [key.removeprefix("table/") for key in file if key.startswith("table/")]
                tables = {n: Table.unpacked(file[f"table/{n}"], file[f"step/{n}"]) for n in names}
                svms = {m: Svm(*(file[f"{m}/{f.name}"] for f in fields(Svm))) for m in PARTS}
        except (OSError, KeyError, ValueError, BadZipFile) as error:
            raise SetupError(
                f"{folder} is not a translation model's folder ({error})."
                " `whowrote-train translation` makes one."
            ) from None
        digest = hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()
        return cls(tables, svms, settings, f"translation-{digest[:10]}")
