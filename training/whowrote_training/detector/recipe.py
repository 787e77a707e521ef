"""From labelled posts to a detector's folder, top to bottom. A finished stage is not run again."""

import hashlib
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from transformers import AutoTokenizer

from whowrote import SetupError
from whowrote.detect.encoder import Encoder, choose_session
from whowrote.detect.folder import MODEL_FILES, NGRAMS, TOKENIZER, Settings, load_settings
from whowrote.detect.ngrams import NgramModel
from whowrote.detect.reader import Reader
from whowrote_training.detector.card import write_card
from whowrote_training.detector.corpus import load_corpus
from whowrote_training.detector.crops import Crops
from whowrote_training.detector.encoder import fine_tune, load_encoder
from whowrote_training.detector.export import export_encoder
from whowrote_training.detector.ngrams import favour_hard_posts, fit_ngrams
from whowrote_training.detector.reference import write_reference
from whowrote_training.detector.restore import restore_encoder
from whowrote_training.detector.tune import OPEN_GATE, scorable, tune
from whowrote_training.loop import Schedule, claim
from whowrote_training.rows import find_files, read_rows


@dataclass(frozen=True)
class Plan:
    base: str
    layers: int
    steps: int
    learning_rate: float
    crops: int
    seed: int
    hold_out: list[str]
    """Sources and generators whose AI rows are kept out of training."""
    start: str | None
    """A detector's folder, whose encoder is trained further."""


def train_detector(train: list[Path], dev: list[Path], out: Path, work: Path, plan: Plan) -> str:
    """Returns the new detector's name."""
    dev_posts = scorable(read_rows(dev))
    torch.manual_seed(plan.seed)
    try:
        pretrained = AutoTokenizer.from_pretrained(plan.base)
        model = load_encoder(plan.base, plan.layers)
    except (OSError, ValueError) as error:
        raise SetupError(f"The base model {plan.base} does not load: {error}") from error
    history = f"fine-tuned for {plan.steps:,} steps"
    if plan.start:
        history += f" beyond those of {load_settings(Path(plan.start)).name}"
        restore_encoder(model, Path(plan.start))
    tokenizer, marks = (
        pretrained.backend_tokenizer,
        (pretrained.cls_token_id, pretrained.sep_token_id),
    )
    tokenizer.no_padding()
    tokenizer.no_truncation()
    posts = load_corpus(train, tokenizer, work.parent / "cache", set(plan.hold_out))
    claim(work, asdict(plan), find_files(train))

    hardness = work / "hardness.npy"
    if not hardness.exists():
        fit_ngrams(posts, tokenizer, plan.crops, plan.seed).save(work / NGRAMS)
        np.save(hardness, favour_hard_posts(posts, tokenizer, plan.crops // 2, plan.seed))
    for post, factor in zip(posts, np.load(hardness), strict=True):
        post.weight *= factor

    schedule = Schedule(plan.steps, plan.learning_rate, plan.seed)
    fine_tune(model, Crops(posts, tokenizer), marks, schedule, work / "checkpoint.pt")

    # The folder is built aside, so that a model already in `out` serves until this one is whole.
    folder = work / "model"
    folder.mkdir(exist_ok=True)
    export_encoder(model, folder)
    shutil.copyfile(work / NGRAMS, folder / NGRAMS)
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    write_reference(model, tokenizer, marks, folder)

    encoder = Encoder(*choose_session(folder, "cpu"), marks)
    reader = Reader(tokenizer, NgramModel.load(folder / NGRAMS), encoder, OPEN_GATE)
    gate, blend, calibration = tune(reader, dev_posts, plan.seed)
    digest = hashlib.sha256(b"".join((folder / name).read_bytes() for name in MODEL_FILES))
    settings = Settings(
        weights=digest.hexdigest(), marks=marks, gate=gate, blend=blend, calibration=calibration
    )
    settings.save(folder)
    layers = model.config.num_hidden_layers
    write_card(folder, settings, posts, f"The first {layers} layers of `{plan.base}`, {history}")
    shutil.copytree(folder, out, dirs_exist_ok=True)
    return settings.name
