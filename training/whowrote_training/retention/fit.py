"""Train the network's adapters on one pass over some pairs."""

import random
from collections.abc import Iterable
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from torch.nn.utils.rnn import pad_sequence

from whowrote.paraphrase.pairs import WINDOW, model_input, read_tokens
from whowrote_training.loop import Schedule, train
from whowrote_training.retention.examples import Example
from whowrote_training.retention.network import Network

_BATCH_PAIRS = 32
_LEARNING_RATE = 8e-4


def fit(
    network: Network, tokenizer: Tokenizer, examples: Iterable[Example], seed: int, checkpoint: Path
) -> None:
    rng, rows = random.Random(seed), []
    for example in examples:
        # In either order: what one text adds, the other drops.
        first, second = (read_tokens(tokenizer, text) for text in rng.sample(example[:2], 2))
        if len(first) + len(second) <= WINDOW:
            rows.append((torch.tensor(model_input(first, second)).T, example.retention))
    rows.sort(key=lambda row: (len(row[0]), rng.random()))
    batches = [rows[at : at + _BATCH_PAIRS] for at in range(0, len(rows), _BATCH_PAIRS)]
    rng.shuffle(batches)

    def loss_at(step: int, _: random.Random) -> Tensor:
        inputs, targets = zip(*batches[step], strict=True)
        padded = pad_sequence(list(inputs), batch_first=True).to(network.head.device)
        logits = network(*padded.unbind(-1))
        return log_loss(logits, logits.new_tensor(targets))

    plan = Schedule(len(batches), _LEARNING_RATE, seed)
    train(network, loss_at, plan, checkpoint, checkpoint.stem.capitalize())
