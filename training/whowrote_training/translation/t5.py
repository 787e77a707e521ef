"""The comparison: T5, fine-tuned to write "H" or "M" from the source, reference and candidate."""

import hashlib
import json
import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AutoTokenizer, T5ForConditionalGeneration

from whowrote.translation.grams import Floats
from whowrote.translation.words import Source, as_text, words_of
from whowrote_training.hardware import fastest_precision, mixed_precision, training_device
from whowrote_training.loop import Schedule, train
from whowrote_training.translation.examples import Example

BATCH, LEARNING_RATE, TOP_LAYERS = 16, 1e-3, 2
MAX_TOKENS = 160  # The source comes last, so it is what is cut.
OLDER_SHARE = 0.4  # Of the batches.


def _source(example: Example) -> str:
    source = Source.of(example.source_text)
    return source.characters if source.script == "CJK" else example.source_text.lower()


def prompt(example: Example, features: tuple[float, float] | None) -> str:
    """`features` are BLEU and noun density. The text is normalised as it is for the SVM."""
    start = "bleu: {:.0%} nouns: {:.0%} ".format(*features) if features else ""
    candidate, reference = (
        as_text(words_of(text)) for text in (example.candidate, example.reference)
    )
    return f"{start}candidate: {candidate} reference: {reference} source: {_source(example)}"


def letters_seen(base: str, examples: Sequence[Example]) -> dict[str, float]:
    """For each language pair, the share of the source's letters that are not read as unknown."""
    tokenizer = AutoTokenizer.from_pretrained(base)
    letters: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        letters[example.lang_pair].update(filter(str.isalpha, _source(example)))
    return {
        pair: sum(n for c, n in counts.items() if tokenizer.unk_token_id not in tokenizer.encode(c))
        / counts.total()
        for pair, counts in sorted(letters.items())
    }


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


class T5:
    """Trains when it is first asked for scores. Checkpoints and scores are kept in `work`."""

    def __init__(
        self, base: str, lessons: Sequence[tuple[str, Example]], steps: int, seed: int, work: Path
    ) -> None:
        self._base, self._lessons = base, lessons
        self._plan = Schedule(steps, LEARNING_RATE, seed)
        name = _digest(base, steps, seed, [(text, each.label) for text, each in lessons])
        self._checkpoint = work / f"t5-{name}.pt"
        self._tokenizer = AutoTokenizer.from_pretrained(base)
        self._answers = [self._tokenizer.encode(label)[-2] for label in "HM"]

    def _logits(self, model: Any, prompts: Sequence[str]) -> Tensor:
        """Of the first token written being H, and being M."""
        batch = self._tokenizer(
            list(prompts), padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        ).to(model.device)
        start = torch.full_like(batch.input_ids[:, :1], model.config.decoder_start_token_id)
        logits: Tensor = model(**batch, decoder_input_ids=start, use_cache=False).logits
        return logits[:, 0, self._answers].float()

    @cached_property
    def _model(self) -> Any:
        model: Any = T5ForConditionalGeneration.from_pretrained(self._base).requires_grad_(False)
        model.to(fastest_precision(training_device()))
        learning = [*model.encoder.block[-TOP_LAYERS:], *(b.layer[1] for b in model.decoder.block)]
        for part in learning:
            part.float().requires_grad_(True)
        # A batch is a run of lessons of like length, from one era.
        ordered = sorted(self._lessons, key=lambda lesson: len(lesson[0]))
        eras = [[each for each in ordered if each[1].older == older] for older in (False, True)]

        def loss_at(_: int, draw: random.Random) -> Tensor:
            era = eras[draw.random() < OLDER_SHARE]
            start = draw.randrange(len(era)) - 2 * BATCH
            near = era[max(0, start) : start + 4 * BATCH]
            prompts, examples = zip(*draw.sample(near, min(BATCH, len(near))), strict=True)
            logits = self._logits(model, prompts)
            wanted = torch.tensor([int(e.label == "M") for e in examples], device=logits.device)
            return torch.nn.functional.cross_entropy(logits, wanted)

        train(model, loss_at, self._plan, self._checkpoint, "T5")
        return model.to(training_device())

    def logits(self, prompts: Sequence[str]) -> Floats:
        """Above zero where it writes M."""
        saved = self._checkpoint.with_suffix(f".{_digest(prompts)}.npy")
        if not saved.exists():
            model, found = self._model, np.zeros(len(prompts))
            order = np.argsort([len(text) for text in prompts])
            with torch.inference_mode(), mixed_precision(model.device):
                for batch in np.array_split(order, -(-len(order) // BATCH)):
                    both = self._logits(model, [prompts[index] for index in batch])
                    found[batch] = (both[:, 1] - both[:, 0]).cpu().numpy()
            np.save(saved, found)
        logits: Floats = np.load(saved)
        return logits
