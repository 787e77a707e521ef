"""Teach the local model to go from a sentence and a structure to a rewrite."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from tqdm import tqdm
from transformers import AutoTokenizer, PreTrainedModel

from whowrote import SetupError
from whowrote.paraphrase.checks import Checks
from whowrote.paraphrase.codebook import Codebook
from whowrote.paraphrase.grammar import Parser, features
from whowrote.paraphrase.prompts import tuned_parts
from whowrote.writer.adapter import Adapter
from whowrote_training.adapters import export_adapter, load_with_adapter
from whowrote_training.loop import Schedule, train
from whowrote_training.paraphrase.rewrites import Rewritten

_BATCH = 6
_LEARNING_RATE = 1e-3
_RANK = 8


@dataclass(frozen=True)
class _Example:
    """A sentence, then each of its rewrites as a branch that sees only the sentence and itself,
    so that the sentence is read once."""

    ids: list[int]
    positions: list[int]
    branches: list[int]
    """0 in the sentence."""
    targets: list[int]
    """The token to predict at each place, or -1."""


def _examples(rows: Sequence[Rewritten], codebook: Codebook, base: str) -> list[_Example]:
    tokenizer, parser = AutoTokenizer.from_pretrained(base).backend_tokenizer, Parser()
    docs = parser.parse(text for row in rows for text in (row.source, *row.good))
    examples = []
    for row in tqdm(rows, "Parsing", mininterval=5):
        checks = Checks.of(row.source, next(docs))
        example = _Example([], [], [], [])
        for branch, text in enumerate(row.good, 1):
            code = codebook.codes[codebook.index(features(next(docs)))]
            if not (code.instruction and checks.passes(text)):
                continue
            sentence, ask, answer = (
                tokenizer.encode(part, add_special_tokens=False).ids
                for part in (*tuned_parts(row.source, code), f" {text}\n")
            )
            size = len(ask) + len(answer) - 1
            if not example.ids:
                unread = [-1] * len(sentence)
                example = _Example(sentence[:], [*range(len(sentence))], [0] * len(unread), unread)
            example.ids.extend(ask + answer[:-1])
            example.positions.extend(range(len(sentence), len(sentence) + size))
            example.branches.extend([branch] * size)
            example.targets.extend([-1] * (len(ask) - 1) + answer)
        examples += [example] * bool(example.ids)
    if not examples:
        raise SetupError("No rewrite differs enough from its source and keeps its names.")
    return examples


def _loss(model: PreTrainedModel, batch: Sequence[_Example]) -> Tensor:
    def padded(field: str, filler: int) -> Tensor:
        rows = [torch.tensor(getattr(example, field)) for example in batch]
        return torch.nn.utils.rnn.pad_sequence(rows, True, filler).to(model.device)

    branches, targets = padded("branches", -1), padded("targets", -1)
    visible = ((branches[:, :, None] == branches[:, None]) | (branches[:, None] == 0)).tril()
    hidden = model.base_model(
        input_ids=padded("ids", 0),
        position_ids=padded("positions", 0),
        attention_mask=torch.where(visible, 0, -1e9).to(model.dtype)[:, None],
        use_cache=False,
    ).last_hidden_state
    logits = model.get_submodule("lm_head")(hidden[targets >= 0])
    return cross_entropy(logits.float(), targets[targets >= 0])


def train_generator(
    rows: Sequence[Rewritten],
    codebook: Codebook,
    base: str,
    layers: int,
    epochs: int,
    seed: int,
    checkpoint: Path,
) -> Adapter:
    torch.manual_seed(seed)
    model = load_with_adapter(base, layers, _RANK)
    examples = sorted(_examples(rows, codebook, base), key=lambda example: len(example.ids))
    batches = [examples[at : at + _BATCH] for at in range(0, len(examples), _BATCH)]
    rng = random.Random(seed)
    order = [batch for _ in range(epochs) for batch in rng.sample(batches, len(batches))]
    plan = Schedule(len(order), _LEARNING_RATE, seed)
    train(model, lambda step, _: _loss(model, order[step]), plan, checkpoint, "Generator")
    return export_adapter(model, base)
