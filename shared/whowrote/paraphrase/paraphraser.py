"""Paraphrase a text, one sentence at a time."""

import re
from collections.abc import Generator, Sequence
from pathlib import Path
from threading import Event

import numpy as np

from whowrote.paraphrase.checks import bleu
from whowrote.paraphrase.codebook import Codebook
from whowrote.paraphrase.result import (
    MAX_CHARACTERS,
    MAX_KEEP,
    Candidate,
    Paraphrase,
    Reason,
    Sentence,
)
from whowrote.paraphrase.retention import Retention
from whowrote.paraphrase.rewriter import Rewrite, Rewriter, Source
from whowrote.paraphrase.sentences import find_sentences
from whowrote.paraphrase.shield import QUOTED, Shielded, shield, whole_words
from whowrote.paraphrase.suits import draw, load_suits
from whowrote.text.language import is_foreign
from whowrote.writer.interface import Writer

SHIPPED = Path(__file__).parents[1] / "models" / "paraphraser"
ADAPTER = "adapter.npz"
STRUCTURES = 6
# A round for each, until one gives a sure rewrite.
TEMPERATURES = (0.3, 0.6, 0.8)
_LAST_RESORT = (0.8, 0.8)  # More rounds, while there is no rewrite at all.
_SURE = 0.86  # Such as a retention of 0.96 at a usual fluency of -0.5.
_SHOWN = 4
_MIN_WORDS, _MAX_CHARACTERS = 3, 400


class Paraphraser:
    def __init__(
        self,
        writer: Writer,
        retention: Retention,
        model: Path | None = None,
        quantizer: Path | None = None,
    ) -> None:
        """`model` and `quantizer` are folders to use in place of the shipped ones."""
        folder = model or SHIPPED
        self.rewriter = Rewriter(writer, retention, Codebook.load(quantizer), folder / ADAPTER)
        self.chances = load_suits(folder, self.rewriter.codebook.codes)

    def paraphrase(
        self, text: str, keep: Sequence[str] = (), seed: int | None = None
    ) -> Paraphrase:
        """`keep` holds words or phrases that must stay as they are."""
        return Paraphrase.of(text, list(self.stream(text, keep, seed)))

    def stream(
        self,
        text: str,
        keep: Sequence[str] = (),
        seed: int | None = None,
        cancel: Event | None = None,
    ) -> Generator[Sentence, None, None]:
        """Each sentence as soon as it is ready, in order."""
        if isinstance(keep, str):
            raise TypeError("keep takes a list of words.")
        if len(text) > MAX_CHARACTERS or len(keep) > MAX_KEEP:
            raise ValueError(f"The limits are {MAX_CHARACTERS:,} characters and {MAX_KEEP} words.")
        kept, cancel = whole_words(keep), cancel or Event()
        rng = np.random.default_rng(None if seed is None else seed % 2**64)
        codes = self.rewriter.codebook.codes
        for found in find_sentences(text):
            shielded = shield(text[found.start : found.end], found.fixed, kept)
            reason = _why_not(shielded)
            best = [] if reason else self.rank(self.rewriter.read(shielded), rng, cancel)
            if cancel.is_set():
                return
            candidates = [
                Candidate(text=each.text, structure=codes[each.code].name, retention=each.retention)
                for each in best
            ]
            reason = None if best else reason or "no_good_rewrite"
            yield Sentence(start=found.start, end=found.end, candidates=candidates, reason=reason)

    def rank(self, source: Source, rng: np.random.Generator, cancel: Event) -> list[Rewrite]:
        """The sentence's rewrites, best first, with no two much alike."""
        found: list[Rewrite] = []
        for done, temperature in enumerate(TEMPERATURES + _LAST_RESORT):
            sure = any(_merit(each, source) >= _SURE for each in found)
            if cancel.is_set() or sure or (found and done >= len(TEMPERATURES)):
                break
            asked = draw(self.chances[source.code], STRUCTURES, rng)
            seed = int(rng.integers(2**31))
            found += self.rewriter.rewrite(source, asked, temperature, seed, cancel)
        best: list[Rewrite] = []
        for each in sorted(found, key=lambda each: _merit(each, source), reverse=True):
            if all(bleu(other.text, each.text) < 75 for other in best):
                best.append(each)
        return best[:_SHOWN]


def _merit(rewrite: Rewrite, source: Source) -> float:
    return rewrite.retention + 0.2 * rewrite.fluency + 0.02 * (rewrite.code != source.code)


def _why_not(sentence: Shielded) -> Reason | None:
    if is_foreign(sentence.text) or re.search("[\ud800-\udfff]", sentence.text):
        return "not_english"
    if len(sentence.text) > _MAX_CHARACTERS:
        return "too_long"
    return "too_short" if len(QUOTED.sub("", sentence.text).split()) < _MIN_WORDS else None
