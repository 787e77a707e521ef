"""What is read from one sentence and its source and reference, before anything learnt applies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from whowrote.paraphrase.grammar import Parser
from whowrote.translation import measures
from whowrote.translation.grams import Keys, Table, grammar_grams, text_grams
from whowrote.translation.measures import Measures
from whowrote.translation.words import Source, Words, as_text


class Segment(NamedTuple):
    words: Words
    reference: Words | None = None
    source: Source | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    segment: Segment
    grams: dict[str, Keys]
    reference_grams: dict[str, Keys]
    grammar: Keys
    alone: Measures
    against_reference: Measures


class Reader:
    def __init__(self, english: Table) -> None:
        from sacrebleu.metrics.bleu import BLEU
        from sacrebleu.metrics.chrf import CHRF
        from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

        self._english, self._parser = english, Parser()
        self._metrics = BLEU(tokenize="none", effective_order=True), CHRF()
        self._valence = SentimentIntensityAnalyzer().lexicon

    def read(self, segments: Sequence[Segment]) -> Iterator[Evidence]:
        docs = self._parser.parse(as_text(segment.words) for segment in segments)
        for segment, doc in zip(segments, docs, strict=True):
            words, reference, _ = segment
            wording = measures.wording(words, self._english)
            compared: Measures = {}
            if reference:
                compared = measures.against_reference(
                    words, reference, self._english, *self._metrics
                ) | measures.less(wording, measures.wording(reference, self._english))
            yield Evidence(
                segment,
                text_grams(words),
                text_grams(reference) if reference else {},
                grammar_grams(doc),
                wording | measures.grammar(doc) | measures.tone(words, self._valence),
                compared,
            )
