"""An adapter's file: low-rank changes to the linear layers of one base model, in int8."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from whowrote.errors import SetupError

FORMAT = 1
Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Adapter:
    base: str
    layers: dict[str, tuple[Matrix, Matrix]]
    """By module name, such as `model.layers.3.mlp.up_proj`: `down` is (inputs, rank), `up` is
    (rank, outputs), and the layer's output gains `x @ down @ up`."""

    def save(self, path: Path) -> None:
        arrays = {}
        for name, (down, up) in self.layers.items():
            for part, rows in (("down", down.T), ("up", up)):
                scale = np.abs(rows).max(axis=1, keepdims=True) / 127 + 1e-12
                arrays[f"{name}:{part}"] = np.round(rows / scale).astype(np.int8)
                arrays[f"{name}:{part}:scale"] = scale
        np.savez_compressed(path, allow_pickle=False, format=FORMAT, base=self.base, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Adapter":
        with np.load(path) as file:
            if file.get("format") != FORMAT:
                raise SetupError(f"This version cannot read the adapter {path}.")

            def matrix(key: str) -> Matrix:
                return np.asarray(file[key] * file[f"{key}:scale"], np.float32)

            names = [key.removesuffix(":up") for key in file if key.endswith(":up")]
            layers = {name: (matrix(f"{name}:down").T, matrix(f"{name}:up")) for name in names}
            return cls(str(file["base"]), layers)
