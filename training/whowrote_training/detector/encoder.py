"""Fine-tune a pretrained encoder to label each token as a person's or a model's."""

import random
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from tqdm import tqdm
from transformers import AutoConfig, AutoModelForTokenClassification, PreTrainedModel

from whowrote_training.detector.crops import Crops
from whowrote_training.hardware import fastest_precision, training_device

_BATCH_TOKENS = 3072
_JOINED_SHARE = 0.35
_HUMAN_SHARE = 0.55
_SAVE_EVERY = 50
# Labels are not certain on either side: people paste from bots, and models copy from people.
_SMOOTHING = 0.005


@dataclass(frozen=True)
class Schedule:
    steps: int
    learning_rate: float
    seed: int

    def rate(self, step: int) -> float:
        """Warm up over 4% of the steps, hold, and fall to zero over the last 60%."""
        done = (step + 0.5) / self.steps
        return self.learning_rate * min(done / 0.04, 1, (1 - done) / 0.6)


def load_encoder(base: str, layers: int) -> PreTrainedModel:
    """The first `layers` layers of `base`, under a head that gives one logit a token."""
    config = AutoConfig.from_pretrained(base, num_labels=1)
    config.num_hidden_layers = min(layers, config.num_hidden_layers)
    if getattr(config, "layer_types", None):
        config.layer_types = config.layer_types[:layers]
    # On a CPU, plain attention trains 1.7 times as fast as the fused kind, and exports cleanly.
    model: PreTrainedModel = AutoModelForTokenClassification.from_pretrained(
        base, config=config, attn_implementation="eager", dtype=torch.float32
    )
    return model


def _batch(crops: Crops, rng: random.Random, marks: tuple[int, int]) -> tuple[Tensor, ...]:
    """Token ids between the two `marks`, the attention mask, and labels with -1 for no label."""
    length = crops.length(rng)
    shape = (_BATCH_TOKENS // length, length + 2)
    ids, mask = torch.zeros(shape, dtype=torch.long), torch.zeros(shape, dtype=torch.long)
    labels = torch.full(shape, -1.0)
    for row in range(shape[0]):
        if length > 100 and rng.random() < _JOINED_SHARE:
            crop, each = crops.joined(length, rng)
            labels[row, 1 : len(crop) + 1] = torch.from_numpy(each)
        else:
            ai = rng.random() > _HUMAN_SHARE
            crop = crops.plain(ai, length, rng)
            labels[row, 1 : len(crop) + 1] = ai
        ids[row, : len(crop) + 2] = torch.tensor([marks[0], *crop.tolist(), marks[1]])
        mask[row, : len(crop) + 2] = 1
    return ids, mask, labels


def _loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Half for each token, which places seams; half for the mean over each author's part, which
    is what a verdict reads."""
    parts = torch.stack([labels == 0, labels == 1]).float()
    sizes = parts.sum(-1)
    targets = torch.tensor([_SMOOTHING, 1 - _SMOOTHING], device=logits.device)
    means = (parts * logits).sum(-1) / sizes.clamp(min=1)
    by_part = log_loss(means, targets[:, None].expand_as(means), reduction="none")[sizes > 0]
    known = labels >= 0
    return (by_part.mean() + log_loss(logits[known], targets[labels[known].long()])) / 2


def fine_tune(
    model: PreTrainedModel, crops: Crops, marks: tuple[int, int], plan: Schedule, checkpoint: Path
) -> None:
    """Train `model` in place, going on from `checkpoint` if it exists."""
    device = training_device()
    bf16 = fastest_precision(device) == torch.bfloat16
    nn.Module.to(model, device).train(False)  # No dropout: it is slow, and crops seldom repeat.
    # Frozen word vectors keep rare words, which mostly name topics, from being learnt by heart.
    model.get_input_embeddings().requires_grad_(False)
    weights = [each for each in model.parameters() if each.requires_grad]
    optimizer = torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    first, average = 0, 0.69
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=device)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        first, average = state["step"], state["loss"]
    steps = range(first, plan.steps)
    progress = tqdm(steps, "Encoder", plan.steps, initial=first, unit="step", mininterval=5)
    for step in progress:
        rng = random.Random(f"{plan.seed}:{step}")  # A resumed run draws the same batches.
        ids, mask, labels = (each.to(device) for each in _batch(crops, rng, marks))
        with torch.autocast(device.type, torch.bfloat16, enabled=bf16):
            logits = model(input_ids=ids, attention_mask=mask).logits
        loss = _loss(logits[..., 0].float(), labels)
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.param_groups[0]["lr"] = plan.rate(step)
        optimizer.step()
        optimizer.zero_grad()
        average += (loss.item() - average) / 100
        progress.set_postfix(loss=f"{average:.3f}", refresh=False)
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == plan.steps:
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save(state | {"step": step + 1, "loss": average}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    model.cpu()
