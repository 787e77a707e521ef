"""Where local models are kept, and how one gets there."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from whowrote.errors import SetupError
from whowrote.home import home
from whowrote.writer.shape import Shape

FORMAT = 1  # Goes up when the graph changes, so that it is built again.
# For each device, the graph and the type of its attention. CUDA has none in float32.
GRAPHS = {"cpu": ("cpu.onnx", "float32"), "cuda": ("cuda.onnx", "float16")}
CONFIG = "config.json"
COPIED = (CONFIG, "tokenizer.json", "tokenizer_config.json", "chat_template.jinja")
Report = Callable[[str], None]


def name_of(model: str) -> str:
    return Path(model).resolve().name if Path(model).is_dir() else model


def folder_of(model: str) -> Path:
    """Where `model`, a name on huggingface.co or a folder, is kept. It exists only once whole."""
    identity: list[object] = [FORMAT, model]
    if Path(model).is_dir():  # A folder's files can change.
        files = sorted(path for path in Path(model).resolve().iterdir() if path.is_file())
        identity[1:] = [(str(path), path.stat().st_mtime_ns) for path in files]
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:12]
    models = Path(os.environ.get("WHOWROTE_MODELS") or home() / "models").expanduser()
    return models / f"{re.sub(r'[^A-Za-z0-9_.-]+', '-', Path(name_of(model)).name)}-{digest}"


def prepare(model: str, report: Report = lambda _: None) -> Path:
    """Download and build `model` unless that has been done, and return its folder."""
    folder = folder_of(model)
    if folder.is_dir():
        return folder
    from whowrote.writer.download import download
    from whowrote.writer.graph import build

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if folder.is_dir():
            return folder
        source = Path(model) if Path(model).is_dir() else download(model, report)
        shape = Shape.read(source / CONFIG, model)
        if not (source / "tokenizer.json").is_file():
            raise SetupError(f"{model} has no tokenizer.json.")
        draft = Path(f"{folder}.draft")
        shutil.rmtree(draft, ignore_errors=True)  # Left by a build that was killed.
        draft.mkdir()
        try:
            for name in COPIED:
                if (source / name).is_file():
                    shutil.copyfile(source / name, draft / name)
            build(source, shape, draft, lambda done: report(f"Building the model: {done:.0%}."))
            for path in draft.iterdir():
                with path.open("rb+") as written:
                    os.fsync(written.fileno())
            draft.rename(folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder
