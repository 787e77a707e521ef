"""Fetching a model's files from huggingface.co, into that site's usual cache."""

import io
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, snapshot_download
from tqdm.auto import tqdm

from whowrote.errors import SetupError
from whowrote.writer.shape import Shape
from whowrote.writer.store import CONFIG, COPIED, Report


def download(model: str, report: Report) -> Path:
    class Progress(tqdm):  # type: ignore[type-arg]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            options.pop("name", None)
            options.update(file=io.StringIO(), disable=False)
            super().__init__(*arguments, **options)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            if self.unit == "B" and self.total and self.total > 2e7:  # The weights' size is known.
                report(f"Downloading {model}: {self.n / 1e6:,.0f} of {self.total / 1e6:,.0f} MB.")

    report(f"Downloading {model}.")
    try:
        # Before gigabytes are fetched for a model that cannot run.
        Shape.read(Path(hf_hub_download(model, CONFIG, tqdm_class=Progress)), model)
        wanted = [*COPIED, "model*.safetensors"]
        return Path(snapshot_download(model, allow_patterns=wanted, tqdm_class=Progress))
    except SetupError:
        raise
    except Exception as error:  # The hub's errors and its HTTP library's share no other base.
        cause = str(error).strip().partition("\n")[0]
        raise SetupError(
            f"{model} is not a folder, and could not be downloaded from huggingface.co. Check"
            f" --writer-model and the connection, then run: whowrote download. ({cause})"
        ) from error
