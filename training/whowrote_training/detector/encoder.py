"""Fine-tune a pretrained encoder to label each token as a person's or a model's."""

import random
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from transformers import AutoConfig, AutoModelForTokenClassification, PreTrainedModel

from whowrote_training.detector.crops import Crops
from whowrote_training.loop import Schedule, train

_BATCH_TOKENS = 3072
_JOINED_SHARE = 0.35
_HUMAN_SHARE = 0.55
# Labels are not certain on either side: people paste from bots, and models copy from people.
_SMOOTHING = 0.005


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
    # Frozen word vectors keep rare words, which mostly name topics, from being learnt by heart.
    model.get_input_embeddings().requires_grad_(False)

    def loss_at(_: int, rng: random.Random) -> Tensor:
        ids, mask, labels = (each.to(model.device) for each in _batch(crops, rng, marks))
        return _loss(model(input_ids=ids, attention_mask=mask).logits[..., 0].float(), labels)

    train(model, loss_at, plan, checkpoint, "Encoder")
