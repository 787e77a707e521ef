"""The training loop that every recipe shares. It can be stopped at any time, and resumes."""

import hashlib
import json
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

from whowrote import SetupError
from whowrote.files.replace import replacing
from whowrote_training.hardware import mixed_precision, training_device

_SAVE_EVERY = 50


@dataclass(frozen=True)
class Schedule:
    steps: int
    learning_rate: float
    seed: int

    def rate(self, step: int) -> float:
        """Warm up over 4% of the steps, hold, and fall to zero over the last 60%."""
        done = (step + 0.5) / self.steps
        return self.learning_rate * min(done / 0.04, 1, (1 - done) / 0.6)


def claim(work: Path, settings: Mapping[str, object], data: Iterable[Path]) -> None:
    """Make the folder `work` this run's, and refuse to resume another run's checkpoints."""
    files = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in data}
    wanted, record = {**settings, "train": files}, work / "plan.json"
    if record.exists() and (began := json.loads(record.read_bytes())) != wanted:
        changed = ", ".join(key for key in wanted if began.get(key) != wanted[key])
        raise SetupError(
            f"{work} holds a run with other settings ({changed}). Delete it or change --work."
        )
    work.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(wanted, indent=1), encoding="utf-8")


def save_checkpoint(state: Mapping[str, object], path: Path) -> None:
    with replacing(path) as draft:
        torch.save(state, draft)


def train(
    model: nn.Module,
    loss_at: Callable[[int, random.Random], Tensor],
    plan: Schedule,
    checkpoint: Path,
    title: str,
) -> None:
    """Train the unfrozen weights of `model`, going on from `checkpoint` if it exists.

    `loss_at` gets the step and a generator seeded by it, so a resumed run draws the same batches.
    It runs under autocast, with the model on `training_device()`.
    """
    device = training_device()
    model.to(device).train(False)  # No dropout: it is slow, and examples seldom repeat.
    weights = {name: each for name, each in model.named_parameters() if each.requires_grad}
    optimizer = torch.optim.AdamW(
        weights.values(), betas=(0.9, 0.98), weight_decay=0.02, fused=True
    )
    first, average = 0, 0.0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=device)
        model.load_state_dict(state["model"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        first, average = state["step"], state["loss"]
    steps = range(first, plan.steps)
    progress = tqdm(steps, title, plan.steps, initial=first, unit="step", mininterval=5)
    for step in progress:
        with mixed_precision(device):
            loss = loss_at(step, random.Random(f"{plan.seed}:{step}"))
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(weights.values(), 1.0)
        optimizer.param_groups[0]["lr"] = plan.rate(step)
        optimizer.step()
        optimizer.zero_grad()
        average += (loss.item() - average) / min(100, step + 1)
        progress.set_postfix(loss=f"{average:.3f}", refresh=False)
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == plan.steps:
            state = {"model": weights, "optimizer": optimizer.state_dict()}
            save_checkpoint(state | {"step": step + 1, "loss": average}, checkpoint)
    model.cpu()
