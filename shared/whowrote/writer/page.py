"""One text that an adapter writes a sentence at a time, while its caller prompts and vets."""

from collections.abc import Callable, Sequence
from threading import Event

import numpy as np

from whowrote.text.sentences import ends_sentence
from whowrote.writer.interface import Sampling
from whowrote.writer.network import Batch
from whowrote.writer.sample import draw
from whowrote.writer.tokens import Tokens

_LONGEST_SENTENCE = 100  # Tokens.


class LocalPage:
    """A sentence that is turned down costs only its own tokens: the cache is cut back."""

    def __init__(
        self, batch: Batch, tokens: Tokens, opening: str, sampling: Sampling, cancel: Event
    ) -> None:
        self._batch, self._tokens, self._sampling, self._cancel = batch, tokens, sampling, cancel
        self._random = np.random.default_rng(sampling.seed)
        self._room = sampling.max_tokens
        self._logits = np.zeros(0, np.float32)
        self.add(opening)

    def add(self, text: str) -> None:
        if 0 < len(tokens := self._tokens.plain(text)) <= self._room:
            self._read(tokens)

    def sentence(
        self, may_begin: Callable[[str], bool], is_good: Callable[[str], bool], tries: int
    ) -> str | None:
        room, logits = self._room, self._logits
        for _ in range(tries):
            text = self._draw(may_begin)
            if text is not None and is_good(text):
                return text
            self._batch.forget(room - self._room)
            self._room, self._logits = room, logits
        return None

    def _read(self, tokens: Sequence[int]) -> None:
        (self._logits,) = self._batch.read([tokens], [len(tokens) - 1])
        self._room -= len(tokens)

    def _draw(self, may_begin: Callable[[str], bool]) -> str | None:
        drawn: list[int] = []
        text = ""
        while len(drawn) < _LONGEST_SENTENCE and self._room and not self._cancel.is_set():
            token = draw(self._logits, self._sampling, self._random)
            if token in self._tokens.special:
                return text if not drawn or ends_sentence(text) else None
            longer = self._tokens.tokenizer.decode([*drawn, token])
            if longer[len(text) :][:1].isspace():
                if ends_sentence(text):
                    return text if may_begin(text) else None
                if not may_begin(text) or (text.strip() and "\n" in longer[len(text) :]):
                    return None
            elif not drawn:
                return None  # It would run into the word before it.
            drawn.append(token)
            text = longer
            self._read([token])
        return None
