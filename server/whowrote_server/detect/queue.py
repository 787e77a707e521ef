"""Requests wait here, and their texts are merged into bounded calls to the detector."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field

from whowrote import Detector
from whowrote.detect.result import Detection
from whowrote_server.detect.cache import Cache, CacheKey, Options, cache_key
from whowrote_server.teams import metrics

MAX_REQUESTS = 128
# A call leaves cores idle while it parses, or if it has one short text. A second call fills them.
CALLS_AT_ONCE = 2
# About 40 comments: enough to fill the cores, and short enough that a newcomer soon has a turn.
CALL_CHARACTERS = 16_000
# One request counts for at most this share of the queue, so it cannot shut the others out.
LARGEST_SHARE = 1 / 4


class QueueFull(Exception):
    pass


class ClientLeft(Exception):
    pass


@dataclass(eq=False)
class _Job:
    """The texts of one request that were not in the cache."""

    options: Options
    waiting: deque[tuple[CacheKey, str]]
    unanswered: int
    client_left: Callable[[], bool]
    arrived: float | None = field(default_factory=time.perf_counter)
    results: dict[CacheKey, Detection] = field(default_factory=dict)
    done: Future[None] = field(default_factory=Future)


_Call = list[tuple[_Job, CacheKey, str]]


class DetectionQueue:
    def __init__(self, detector: Detector, cache: Cache, characters: int) -> None:
        self._detector = detector
        self._cache = cache
        self._capacity = characters
        self._admitted: dict[_Job, float] = {}  # With the characters that each counts for.
        self._turns: deque[_Job] = deque()
        self._changed = threading.Condition()
        for _ in range(CALLS_AT_ONCE):
            threading.Thread(target=self._work, name="detect", daemon=True).start()

    def detect(
        self, texts: list[str], options: Options, client_left: Callable[[], bool]
    ) -> list[Detection]:
        """Wait for the results. Raises QueueFull at once, or ClientLeft."""
        keys = [cache_key(text, options) for text in texts]
        results = {key: result for key in keys if (result := self._cache.get(key))}
        metrics.CACHE_HITS.inc(len(results))
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in results}
        if missing:
            job = _Job(options, deque(missing.items()), len(missing), client_left)
            self._admit(job, sum(map(len, missing.values())))
            try:
                job.done.result()
            finally:
                with self._changed:
                    del self._admitted[job]
                    metrics.WAITING.dec()
            results |= job.results
        return [results[key] for key in keys]

    def _admit(self, job: _Job, characters: int) -> None:
        weight = min(characters, self._capacity * LARGEST_SHARE)
        with self._changed:
            load = sum(self._admitted.values())
            if len(self._admitted) >= MAX_REQUESTS or load + weight > self._capacity:
                raise QueueFull
            self._admitted[job] = weight
            metrics.WAITING.inc()
            self._turns.append(job)
            self._changed.notify_all()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._turns)
                call = self._next_call()
            try:
                self._answer(call, self._score(call) if call else {})
            except Exception as error:  # The thread must outlive any one call.
                with self._changed:
                    for job in {job for job, _, _ in call if not job.done.done()}:
                        job.done.set_exception(error)

    def _next_call(self) -> _Call:
        """Take a text from each request in turn, so that a large one delays nobody for long."""
        options = self._turns[0].options
        call: _Call = []
        characters = 0
        seen: set[_Job] = set()
        passed_over: list[_Job] = []
        while self._turns and characters < CALL_CHARACTERS:
            job = self._turns.popleft()
            if job.options != options:
                passed_over.append(job)
            elif job in seen or self._still_wanted(job):
                seen.add(job)
                key, text = job.waiting.popleft()
                call.append((job, key, text))
                characters += len(text)
                if job.waiting:
                    self._turns.append(job)
        self._turns.extendleft(reversed(passed_over))
        return call

    @staticmethod
    def _still_wanted(job: _Job) -> bool:
        if job.arrived is not None:
            metrics.QUEUE_SECONDS.observe(time.perf_counter() - job.arrived)
            job.arrived = None
        if not job.done.done() and job.client_left():
            metrics.DROPPED.inc(len(job.waiting))
            job.done.set_exception(ClientLeft())
        return not job.done.done()

    def _score(self, call: _Call) -> dict[CacheKey, Detection]:
        options = call[0][0].options
        # Readers of the same thread send the same texts, so some have been scored meanwhile.
        results = {key: result for _, key, _ in call if (result := self._cache.get(key))}
        metrics.CACHE_HITS.inc(len(results))
        texts = {key: text for _, key, text in call if key not in results}
        if texts:
            metrics.CALL_TEXTS.observe(len(texts))
            with metrics.DETECT_SECONDS.time():
                scored = self._detector.detect_many(list(texts.values()), **options._asdict())
            for key, result in zip(texts, scored, strict=True):
                results[key] = result
                self._cache.put(key, result)
        return results

    def _answer(self, call: _Call, results: dict[CacheKey, Detection]) -> None:
        with self._changed:
            for job, key, _ in call:
                job.results[key] = results[key]
                job.unanswered -= 1
                if not job.unanswered:
                    job.done.set_result(None)
