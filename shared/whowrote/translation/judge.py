"""Judges whether translations into English are a person's or a machine's."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import numpy as np

from whowrote.text.language import is_foreign
from whowrote.text.sentences import split_sentences
from whowrote.translation.evidence import Reader, Segment
from whowrote.translation.features import INPUTS, PARTS, Mode, features, vector
from whowrote.translation.model import SHIPPED, Model, pooled
from whowrote.translation.result import DocumentJudgement, Item, Judgement, Judgements, Reason
from whowrote.translation.words import Source, Words, as_text, words_of

# Past these, texts are no longer a sentence or two, and cannot be compared word by word.
MAX_WORDS, MAX_SOURCE_CHARACTERS = 150, 1000
_ITEMS_AT_ONCE = 256


@dataclass(frozen=True, slots=True)
class Leaning:
    """A logit of M for each sentence, or the reason that there is none."""

    logits: list[float]
    mode: Mode = "candidate"
    reason: Reason | None = None


def _english_words(text: str) -> Words | Reason:
    words = words_of(text)
    if not any(map(str.isalpha, text)) or not words:
        return "no_words"
    return "not_english" if is_foreign(as_text(words)) else words


def _segments(item: Item) -> list[Segment] | Reason:
    words = _english_words(item.candidate)
    if isinstance(words, str):
        return words
    if len(words) > MAX_WORDS:
        text = as_text(words)
        sentences = (words_of(text[start:end]) for start, end in split_sentences(text))
        return [
            Segment(sentence[at : at + MAX_WORDS])
            for sentence in sentences
            for at in range(0, len(sentence), MAX_WORDS)
        ] or "no_words"
    reference, source = _english_words(item.reference or ""), Source.of(item.source or "")
    return [
        Segment(
            words,
            None if isinstance(reference, str) or len(reference) > MAX_WORDS else reference,
            source if len(source.characters) <= MAX_SOURCE_CHARACTERS else None,
        )
    ]


class Judge:
    """Needs the `write` extra. Use it from one thread at a time."""

    def __init__(self, model: Path | None = None) -> None:
        """`model` is a translation model's folder."""
        self._model = Model.load(Path(model or SHIPPED))
        self._reader = Reader(self._model.tables["english"])

    def judge(self, items: Sequence[Item]) -> Judgements:
        batches = (items[at : at + _ITEMS_AT_ONCE] for at in range(0, len(items), _ITEMS_AT_ONCE))
        return self.conclude(items, [each for batch in batches for each in self.weigh(batch)])

    def weigh(self, items: Sequence[Item]) -> list[Leaning]:
        """The slow half of `judge`. No item's leaning depends on another's."""
        parts = [_segments(item) for item in items]
        segments = [segment for each in parts if not isinstance(each, str) for segment in each]
        vectors: dict[Mode, dict[int, list[float]]] = defaultdict(dict)
        for index, evidence in enumerate(self._reader.read(segments)):
            found = features(evidence, self._model.tables)
            mode = next(reversed(found))
            vectors[mode][index] = vector(found, mode)
        logits = np.zeros(len(segments))
        modes: dict[int, Mode] = {}
        for mode, rows in vectors.items():
            logits[list(rows)] = self._model.svms[mode].logits(np.array(list(rows.values())))
            modes |= dict.fromkeys(rows, mode)
        leanings, places = [], iter(range(len(segments)))
        for each in parts:
            if isinstance(each, str):
                leanings.append(Leaning([], reason=each))
            else:
                at = list(islice(places, len(each)))
                leanings.append(Leaning(logits[at].tolist(), modes[at[0]]))
        return leanings

    def conclude(self, items: Sequence[Item], leanings: Sequence[Leaning]) -> Judgements:
        documents = defaultdict(list)
        for item, leaning in zip(items, leanings, strict=True):
            if item.document is not None:
                documents[item.document].append(leaning)
        return Judgements(
            model=self._model.name,
            results=[self._judgement([leaning]) for leaning in leanings],
            documents=[
                DocumentJudgement(**dict(self._judgement(members)), document=name)
                for name, members in documents.items()
            ],
        )

    def _judgement(self, leanings: Sequence[Leaning]) -> Judgement:
        scored = [each for each in leanings if each.logits]
        if not scored:
            reason = leanings[0].reason
            return Judgement(
                label=None, score=None, inputs=[], sentences=0, accuracy=None, reason=reason
            )
        settings = self._model.settings
        # A line that is repeated is no new evidence.
        logits = np.unique(np.round(list(chain(*(each.logits for each in scored))), 5))
        score = round(0.5 + math.tanh(pooled(logits, settings.likeness) / 2) / 2, 4)
        # A document's inputs are those that most of its items had.
        modes = [each.mode for each in scored]
        mode = max(PARTS, key=modes.count)
        measured = settings.accuracy[mode]
        return Judgement(
            label="M" if score > 0.5 else "H",
            score=score,
            inputs=INPUTS[mode],
            sentences=len(logits),
            accuracy=measured[max(size for size in measured if size <= len(logits))],
        )
