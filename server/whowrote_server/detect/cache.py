"""Recent results, by a hash of the text. The text itself is not kept."""

import hashlib
import threading
from typing import NamedTuple

from cachetools import LRUCache

from whowrote.detect.result import Detection, Sensitivity


class Options(NamedTuple):
    """What, beside the text, decides a result."""

    sensitivity: Sensitivity
    explain: bool


CacheKey = tuple[bytes, Options]


def cache_key(text: str, options: Options) -> CacheKey:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest(), options


def _size(result: Detection) -> int:
    """Bytes, rounded up: for an entry with its key, and for each span in it."""
    spans = len(result.passages) + len(result.sentences or ()) + len(result.phrases or ())
    return 1800 + 600 * spans


class Cache:
    def __init__(self, megabytes: int) -> None:
        self._results: LRUCache[CacheKey, Detection] = LRUCache(megabytes * 2**20, _size)
        self._lock = threading.Lock()

    def get(self, key: CacheKey) -> Detection | None:
        with self._lock:
            return self._results.get(key)

    def put(self, key: CacheKey, result: Detection) -> None:
        if _size(result) <= self._results.maxsize:
            with self._lock:
                self._results[key] = result
