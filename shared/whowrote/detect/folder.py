"""The files of a detector's folder."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from whowrote.detect.calibration import Calibration
from whowrote.detect.encoder import FP16_GRAPH, INT8_GRAPH, WEIGHTS
from whowrote.detect.scoring import Blend
from whowrote.errors import SetupError

SHIPPED = Path(__file__).parents[1] / "models" / "detector"
SETTINGS, TOKENIZER, NGRAMS, CARD = "detector.json", "tokenizer.json", "ngrams.npz", "README.md"
MODEL_FILES = (TOKENIZER, NGRAMS, INT8_GRAPH, FP16_GRAPH, WEIGHTS)


class Gate(BaseModel, frozen=True):
    """The encoder skips a window in which the n-grams see no stretch that leans to AI."""

    below: float
    logit: float
    """Stands in for the encoder on a skipped window."""


class Settings(BaseModel, frozen=True):
    format: Literal[1] = 1
    weights: str
    """A digest of the model files."""
    marks: tuple[int, int]
    """The tokens that the encoder expects before and after a window."""
    gate: Gate
    blend: Blend
    calibration: Calibration

    @property
    def name(self) -> str:
        return "detector-" + hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:10]

    def save(self, folder: Path) -> None:
        (folder / SETTINGS).write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")


def load_settings(folder: Path) -> Settings:
    missing = [name for name in (SETTINGS, *MODEL_FILES) if not (folder / name).is_file()]
    if missing:
        raise SetupError(
            f"{folder} is not a detector's folder: it has no {missing[0]}."
            " `whowrote-train detector` and `whowrote calibrate` make one."
        )
    try:
        return Settings.model_validate_json((folder / SETTINGS).read_bytes())
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise SetupError(f"This version cannot read {folder / SETTINGS} ({cause}).") from None
