"""Reads prompts in chunks, and remembers recent chunks so that a prefix is read only once."""

from collections.abc import Hashable, Sequence
from threading import Event, Lock

import numpy as np
from cachetools import LRUCache

from whowrote.writer.network import Batch, Network, Past, Tuning

CHUNK_TOKENS = 32
MEMORY_BYTES = 192 * 2**20  # 2,400 tokens of the default model.
Chunk = tuple[int, ...]


def common_length(texts: Sequence[Sequence[int]]) -> int:
    differences = (at for at, column in enumerate(zip(*texts, strict=False)) if len({*column}) > 1)
    return next(differences, min(map(len, texts)))


def chunks(tokens: Sequence[int]) -> list[Chunk]:
    return [tuple(tokens[at : at + CHUNK_TOKENS]) for at in range(0, len(tokens), CHUNK_TOKENS)]


class Prefixes:
    """A chunk is found only after the very same chunks. Rounding depends on where a text is cut,
    so a looser match would let earlier calls change what a seed gives."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._recent: LRUCache[Hashable, Past] = LRUCache(MEMORY_BYTES, lambda past: past.nbytes)
        self._lock = Lock()

    def read(
        self, text: list[Chunk], adapter: Hashable, tuning: Tuning, cancel: Event
    ) -> Past | None:
        """The cache after `text`, or None if cancelled."""
        pasts, batch = [self._network.no_past], None
        start, length = 0, sum(map(len, text))
        for count, chunk in enumerate(text, 1):
            if cancel.is_set():
                return None
            key = (adapter, *text[:count])
            with self._lock:
                past = None if batch else self._recent.get(key)
            if past is None:
                batch = batch or Batch(
                    self._network, tuning, [np.concatenate(pasts, axis=2)], length - start
                )
                batch.read([chunk], wanted=[])
                past = batch.past(start, start + len(chunk))
                with self._lock:
                    self._recent[key] = past
            pasts.append(past)
            start += len(chunk)
        return np.concatenate(pasts, axis=2)
