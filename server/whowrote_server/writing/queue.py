"""Slow work waits here, and runs one job at a time, at a lower priority than detection."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from queue import SimpleQueue

from pydantic import BaseModel

from whowrote_server.detect.queue import QueueFull
from whowrote_server.teams import metrics

NICENESS = 10  # On a busy core, detection then gets nine parts in ten.
DONE = "done"
News = tuple[str, BaseModel]
"""An event's name and its data. A job's last is `DONE`, with the whole reply."""
Work = Callable[[threading.Event], Generator[News, None, None]]
"""Takes the event that is set when the client has left."""


@dataclass(eq=False)
class Job:
    work: Work
    news: SimpleQueue[News | Exception] = field(default_factory=SimpleQueue)
    cancelled: threading.Event = field(default_factory=threading.Event)
    arrived: float = field(default_factory=time.perf_counter)


def yield_to_detection() -> None:
    """Lowers the calling thread's priority, and so that of the threads that it goes on to start."""
    if sys.platform == "linux":  # Elsewhere this would lower the whole process's.
        with suppress(OSError):  # Some sandboxes forbid it.
            os.nice(NICENESS)


class JobQueue:
    def __init__(self, name: str, capacity: int) -> None:
        self._name, self._capacity = name, capacity
        self._jobs: deque[Job] = deque()  # The first one is running.
        self._changed = threading.Condition()
        metrics.JOBS_WAITING.labels(name).set_function(lambda: len(self._jobs))
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def submit(self, work: Work) -> Job:
        """Raises QueueFull. Call `release` when the job's news is no longer read."""
        with self._changed:
            if len(self._jobs) >= self._capacity:
                raise QueueFull
            self._jobs.append(job := Job(work))
            self._changed.notify()
        return job

    def release(self, job: Job) -> None:
        job.cancelled.set()
        with self._changed:
            if job in self._jobs and job is not self._jobs[0]:
                self._jobs.remove(job)
                metrics.JOBS.labels(self._name, "cancelled").inc()

    def _work(self) -> None:
        yield_to_detection()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs)
            self._run(self._jobs[0])

    def _run(self, job: Job) -> None:
        metrics.JOB_QUEUE_SECONDS.labels(self._name).observe(time.perf_counter() - job.arrived)
        last: News | Exception
        try:
            with metrics.JOB_SECONDS.labels(self._name).time():
                last = _relay(job)
        except Exception as error:  # The thread must outlive any one job.
            last = error
        outcome = "failed" if isinstance(last, Exception) else "done"
        metrics.JOBS.labels(self._name, "cancelled" if job.cancelled.is_set() else outcome).inc()
        with self._changed:  # Before the reply, so that a client's next request finds room.
            self._jobs.popleft()
        job.news.put(last)


def _relay(job: Job) -> News | Exception:
    """Pass on all but the last of a job's news, and return that."""
    with closing(job.work(job.cancelled)) as events:
        while not job.cancelled.is_set() and (news := next(events, None)):
            if news[0] == DONE:
                return news
            job.news.put(news)
    return RuntimeError("The job ended without a reply.")
