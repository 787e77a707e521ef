"""Write one sentence in several structures, and judge what comes back."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from whowrote.paraphrase.checks import Checks
from whowrote.paraphrase.codebook import Codebook
from whowrote.paraphrase.grammar import Parser, features
from whowrote.paraphrase.prompts import chat_prompt, tuned_parts
from whowrote.paraphrase.retention import Retention
from whowrote.paraphrase.shield import Shielded
from whowrote.writer.interface import Sampling, Tuned, Writer

MIN_RETENTION = 0.9
# Below this mean log-probability, rewrites are mostly garbled, yet can score well on retention.
_MIN_FLUENCY = -0.8


@dataclass(frozen=True)
class Source:
    shielded: Shielded
    code: int
    checks: Checks


@dataclass(frozen=True)
class Rewrite:
    text: str
    asked: int
    code: int
    retention: float
    fluency: float
    """The writer's mean log-probability for a token; 0 where it does not say."""


class Rewriter:
    def __init__(
        self, writer: Writer, retention: Retention, codebook: Codebook, adapter: Path
    ) -> None:
        self._writer, self._retention, self._parser = writer, retention, Parser()
        self.codebook = codebook
        self._adapter = adapter if writer.takes(adapter) else None

    def read(self, shielded: Shielded) -> Source:
        (doc,) = self._parser.parse([shielded.text])
        return Source(shielded, self.codebook.index(features(doc)), Checks.of(shielded.text, doc))

    def rewrite(
        self,
        source: Source,
        asked: Sequence[int],
        temperature: float,
        seed: int,
        cancel: Event | None = None,
    ) -> list[Rewrite]:
        """One try for each structure in `asked`. Only the sound ones are returned."""
        sentence = source.shielded.text
        drafts = [
            (code, draft, restored, fluency)
            for code, draft, fluency in self._draft(sentence, asked, temperature, seed, cancel)
            if fluency >= _MIN_FLUENCY
            and source.checks.passes(draft)
            and (restored := source.shielded.restore(draft))
        ]
        scores = self._retention.score([(sentence, draft) for _, draft, _, _ in drafts])
        kept = [each for each in zip(drafts, scores, strict=True) if each[1] >= MIN_RETENTION]
        docs = self._parser.parse(draft for (_, draft, _, _), _ in kept)
        return [
            Rewrite(restored, code, self.codebook.index(features(doc)), score, fluency)
            for ((code, _, restored, fluency), score), doc in zip(kept, docs, strict=True)
        ]

    def _draft(
        self, text: str, asked: Sequence[int], temperature: float, seed: int, cancel: Event | None
    ) -> list[tuple[int, str, float]]:
        """The structure asked for, the text and the fluency of each reply that is whole."""
        prompts = [
            Tuned(self._adapter, "".join(tuned_parts(text, code)))
            if self._adapter
            else chat_prompt(text, code)
            for code in (self.codebook.codes[index] for index in asked)
        ]
        # A token is about four characters, so this leaves room for a rewrite half as long again.
        sampling = Sampling(16 + len(text) * 2 // 5, temperature, seed=seed, stop="\n")
        texts: dict[int, str] = defaultdict(str)
        whole = {}
        for piece in self._writer.write(prompts, sampling, cancel):
            texts[piece.index] += piece.text
            if piece.finish == "stop":
                whole[piece.index] = piece.log_probability or 0.0
        return [(asked[at], " ".join(texts[at].split()), whole[at]) for at in sorted(whole)]
