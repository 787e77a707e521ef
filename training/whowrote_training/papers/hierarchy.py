"""An abstract model whose key-value cache is handed to a model for each kind of section."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from transformers import Cache

from whowrote.paper import prompts
from whowrote.paper.prompts import READER
from whowrote.paper.result import HEADINGS, Kind
from whowrote_training import adapters
from whowrote_training.likelihood import Encoder, Example, read, surprise
from whowrote_training.loop import Schedule, train
from whowrote_training.papers.corpus import Study

RANK = 4
FEWEST_SECTIONS = 50  # For a kind to have an adapter of its own.
_LEARNING_RATE = 8e-4
_ABSTRACT_BATCH = 2


class Hierarchy:
    """With `concatenate`, it is the plain design instead: one adapter that learns from the
    abstract and the section as one text."""

    def __init__(
        self, base: str, layers: int, studies: Sequence[Study], concatenate: bool = False
    ) -> None:
        self._base, self._studies, self._encoder = base, studies, Encoder(base)
        self.counts = Counter(kind for study in studies for kind in study.sections)
        self.writers: dict[Kind, str] = {
            kind: READER
            if concatenate
            else prompts.writer_of(kind, lambda each: self.counts[each] >= FEWEST_SECTIONS)
            for kind in HEADINGS
        }
        self._names = list(dict.fromkeys([READER, *self.writers.values()]))
        self.model = adapters.load_with_adapter(base, layers, RANK, *self._names)

    def example(self, study: Study, kind: Kind) -> Example:
        opening = study.sections[kind]
        parts = [(prompts.section_opening(kind), False), (f" {opening.text}", True)]
        return self._encoder.example(parts, opening.whole)

    def read(self, study: Study) -> Cache:
        adapters.use_adapter(self.model, READER)
        return read(self.model, self._abstract(study))

    def surprise(self, study: Study, kind: Kind, abstract: Cache | None) -> Tensor:
        adapters.use_adapter(self.model, self.writers[kind])
        return surprise(self.model, self.example(study, kind), abstract)

    def fit_abstracts(self, studies: Sequence[Study], seed: int, checkpoint: Path) -> None:
        def loss_at(step: int, _: object) -> Tensor:
            batch = studies[step * _ABSTRACT_BATCH : (step + 1) * _ABSTRACT_BATCH]
            examples = [self._abstract(study) for study in batch]
            total = torch.stack([surprise(self.model, each) for each in examples]).sum()
            return total / sum(each.size for each in examples)

        self._train_only([READER])
        adapters.use_adapter(self.model, READER)
        schedule = Schedule(-(-len(studies) // _ABSTRACT_BATCH), _LEARNING_RATE, seed)
        train(self.model, loss_at, schedule, checkpoint, "Abstracts")

    def fit_sections(self, seed: int, checkpoint: Path) -> None:
        """One pass, a paper a step. Each section's adapter starts as a copy of the abstract's."""

        def loss_at(step: int, _: object) -> Tensor:
            study = self._studies[step]
            abstract = self.read(study)
            losses = [
                self.surprise(study, kind, abstract) / self.example(study, kind).size
                for kind in study.sections
            ]
            return torch.stack(losses).mean()

        learnt = adapters.adapter_weights(self.model, READER)
        for name in self._names:
            for weight, start in zip(
                adapters.adapter_weights(self.model, name), learnt, strict=True
            ):
                weight.data.copy_(start.data)
        self._train_only(list(self.writers.values()))
        schedule = Schedule(len(self._studies), _LEARNING_RATE, seed)
        train(self.model, loss_at, schedule, checkpoint, "Sections")

    def save(self, folder: Path) -> None:
        for name in self._names:
            adapters.export_adapter(self.model, self._base, name).save(folder / f"{name}.npz")

    def _abstract(self, study: Study) -> Example:
        return self._encoder.example([(prompts.abstract_text(study.abstract), True)])

    def _train_only(self, names: Sequence[str]) -> None:
        for name in self._names:
            for weight in adapters.adapter_weights(self.model, name):
                weight.requires_grad_(name in names)
