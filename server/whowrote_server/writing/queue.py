"""Slow work waits here, at a lower priority than detection. Jobs take turns, each up to its next
piece of news, so that a short one does not wait for the whole of a long one."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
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
    events: Generator[News, None, None]
    cancelled: threading.Event
    news: SimpleQueue[News | Exception] = field(default_factory=SimpleQueue)
    arrived: float = field(default_factory=time.perf_counter)
    seconds: float = 0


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
            cancelled = threading.Event()
            self._jobs.append(job := Job(work(cancelled), cancelled))
            self._changed.notify()
        return job

    def release(self, job: Job) -> None:
        job.cancelled.set()
        with self._changed:
            if job in self._jobs and job is not self._jobs[0]:
                self._jobs.remove(job)
                self._end(job, "cancelled")

    def _work(self) -> None:
        yield_to_detection()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jobs)
            job = self._jobs[0]
            news = self._take_turn(job)
            ended = isinstance(news, Exception) or news[0] == DONE
            if ended:
                self._end(job, "failed" if isinstance(news, Exception) else "done")
            with self._changed:  # Before the reply, so that a client's next request finds room.
                self._jobs.popleft()
                if not ended:
                    self._jobs.append(job)
            job.news.put(news)

    def _take_turn(self, job: Job) -> News | Exception:
        """Run the job up to its next news."""
        began = time.perf_counter()
        if not job.seconds:
            metrics.JOB_QUEUE_SECONDS.labels(self._name).observe(began - job.arrived)
        try:
            news = None if job.cancelled.is_set() else next(job.events, None)
        except Exception as error:  # The thread must outlive any one job.
            return error
        finally:
            job.seconds += time.perf_counter() - began
        return news or RuntimeError("The job ended without a reply.")

    def _end(self, job: Job, outcome: str) -> None:
        job.events.close()
        metrics.JOB_SECONDS.labels(self._name).observe(job.seconds)
        metrics.JOBS.labels(self._name, "cancelled" if job.cancelled.is_set() else outcome).inc()
