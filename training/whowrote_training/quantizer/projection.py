"""Train the projection: sentences of one form are drawn to one point on a sphere."""

import random
from collections import Counter
from collections.abc import Sequence, Set

import torch
from torch import nn
from torch.nn.functional import cross_entropy, normalize, relu

from whowrote.paraphrase.codebook import Projection

_HIDDEN = 48
_MIN_COUNT = 8
_BATCH = 256
_SHARPNESS = 12.0


def fit_projection(
    features: Sequence[Set[str]], forms: Sequence[int], dimensions: int, steps: int, seed: int
) -> Projection:
    counts = Counter(name for each in features for name in each)
    known = sorted(name for name, count in counts.items() if count >= _MIN_COUNT)
    rows = {name: row for row, name in enumerate(known)}
    bags = [torch.tensor(sorted(rows[name] for name in each if name in rows)) for each in features]
    padded = nn.utils.rnn.pad_sequence(bags, batch_first=True, padding_value=len(rows)).long()
    labels, rng = torch.tensor(forms), random.Random(seed)
    torch.manual_seed(seed)
    hidden = nn.EmbeddingBag(len(rows) + 1, _HIDDEN, mode="sum", padding_idx=len(rows))
    nn.init.normal_(hidden.weight, std=0.02)
    output = nn.Parameter(torch.randn(_HIDDEN, dimensions) / _HIDDEN**0.5)
    anchors = nn.Parameter(torch.randn(max(forms) + 1, dimensions))
    optimizer = torch.optim.AdamW([hidden.weight, output, anchors], 1e-2, weight_decay=0.2)
    for _ in range(steps):
        batch = rng.choices(range(len(bags)), k=_BATCH)
        points = normalize(relu(hidden(padded[batch])) @ output)
        nearness = points @ normalize(anchors).T
        own = nearness.gather(1, labels[batch, None]).mean()
        loss = cross_entropy(_SHARPNESS * nearness, labels[batch]) - own
        torch.autograd.backward(loss)
        optimizer.step()
        optimizer.zero_grad()
    return Projection(rows, hidden.weight.detach().numpy()[:-1], output.detach().numpy())
