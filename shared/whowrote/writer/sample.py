"""One text as it is drawn, token by token."""

import numpy as np
from numpy.typing import NDArray
from tokenizers.decoders import DecodeStream

from whowrote.writer.interface import Finish, Piece, Sampling
from whowrote.writer.stop import Stop
from whowrote.writer.tokens import Tokens

Logits = NDArray[np.float32]


def draw(logits: Logits, sampling: Sampling, random: np.random.Generator) -> int:
    if sampling.temperature <= 0:
        return int(logits.argmax())
    count = min(sampling.top_k or len(logits), len(logits))
    best = np.flatnonzero(logits >= np.partition(logits, -count)[-count])
    best = best[np.argsort(-logits[best], kind="stable")]
    mass = np.exp((logits[best] - logits[best[0]]).astype(float) / sampling.temperature).cumsum()
    mass = mass[: mass.searchsorted(sampling.top_p * mass[-1]) + 1]
    return int(best[mass.searchsorted(random.random() * mass[-1])])


def log_probability(logits: Logits, token: int) -> float:
    shifted = logits - logits.max()
    return float(shifted[token] - np.log(np.exp(shifted).sum()))


class Draft:
    def __init__(self, index: int, tokens: Tokens, sampling: Sampling, room: int) -> None:
        self._index, self._tokens, self._sampling = index, tokens, sampling
        self._room = min(room, sampling.max_tokens)
        seed = np.random.SeedSequence(sampling.seed, spawn_key=[index])
        self._random = np.random.default_rng(seed)
        self._decoder = DecodeStream()  # Holds bytes back until they make whole characters.
        self._stop = Stop(sampling.stop)
        self._log_probabilities: list[float] = []

    def extend(self, logits: Logits) -> tuple[int, Piece]:
        """The next token, and the piece of text that it completes, which may be empty."""
        token = draw(logits, self._sampling, self._random)
        if token in self._tokens.special:
            return token, self._end("", "stop")
        text = self._stop.let_through(self._decoder.step(self._tokens.tokenizer, token) or "")
        if text or not self._stop.reached:
            self._log_probabilities.append(log_probability(logits, token))
        if self._stop.reached:
            return token, self._end(text, "stop")
        if len(self._log_probabilities) >= self._room:
            return token, self._end(text, "length")
        return token, Piece(self._index, text)

    def _end(self, text: str, finish: Finish) -> Piece:
        mean = float(np.mean(self._log_probabilities)) if self._log_probabilities else None
        return Piece(self._index, text + self._stop.held, finish, mean)
