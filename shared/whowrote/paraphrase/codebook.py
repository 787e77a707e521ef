"""The structure quantizer: a projection of a sentence's grammar, and the nearest of some codes."""

from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from whowrote.errors import SetupError

SHIPPED = Path(__file__).parents[1] / "models" / "quantizer"
_CODES, _WEIGHTS = "codebook.json", "projection.npz"
Array = NDArray[np.float32]


class Code(BaseModel, frozen=True):
    name: str
    instruction: str | None
    """How to ask a chat model for it. None for a structure that is never asked for."""
    pattern: str
    example: str


class _Codes(BaseModel):
    format: Literal[1] = 1
    codes: list[Code]


@dataclass(frozen=True)
class Projection:
    features: dict[str, int]
    hidden: Array
    """A row for each feature."""
    output: Array

    def __call__(self, features: Set[str]) -> Array:
        rows = sorted(self.features[each] for each in features if each in self.features)
        vector: Array = np.maximum(self.hidden[rows].sum(axis=0), 0) @ self.output
        return vector / (np.linalg.norm(vector) + np.float32(1e-9))


@dataclass(frozen=True)
class Codebook:
    projection: Projection
    centres: Array
    codes: list[Code]

    def index(self, features: Set[str]) -> int:
        return int(np.linalg.norm(self.centres - self.projection(features), axis=1).argmin())

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _CODES).write_text(
            _Codes(codes=self.codes).model_dump_json(indent=1) + "\n", encoding="utf-8"
        )
        np.savez_compressed(
            folder / _WEIGHTS,
            features=list(self.projection.features),
            hidden=self.projection.hidden.astype(np.float16),
            output=self.projection.output,
            centres=self.centres,
        )

    @classmethod
    def load(cls, folder: Path | None = None) -> "Codebook":
        folder = folder or SHIPPED
        try:
            codes = _Codes.model_validate_json((folder / _CODES).read_bytes()).codes
            with np.load(folder / _WEIGHTS) as file:
                rows = {name: row for row, name in enumerate(file["features"].tolist())}
                projection = Projection(rows, file["hidden"].astype(np.float32), file["output"])
                return cls(projection, file["centres"], codes)
        except (OSError, ValueError, KeyError) as error:
            raise SetupError(f"The quantizer in {folder} does not load: {error}") from error
