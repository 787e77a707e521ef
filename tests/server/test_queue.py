import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.running import PATIENCE, wait_until
from tests.server.samples import CHATBOT, chatbot_posts
from whowrote_server.detect.cache import Cache, Options, cache_key
from whowrote_server.detect.queue import CALL_CHARACTERS, CALLS_AT_ONCE, DetectionQueue, QueueFull

PLAIN = Options("balanced", False)


class Held:
    """A queue whose real detector is busy, so that requests pile up until `release`."""

    def __init__(self, detector, pool, capacity):
        self._detector, self._pool = detector, pool
        self.holds = {f"hold {number}": threading.Event() for number in range(CALLS_AT_ONCE)}
        self.calls = []
        self.queue = DetectionQueue(self, Cache(1), capacity)
        for text in self.holds:
            self.send([text])
            wait_until(lambda text=text: [text] in self.calls, "a call to hold")
        self.calls.clear()

    def detect_many(self, texts, **options):
        hold = self.holds.get(texts[0])
        self.calls.append(texts)
        assert hold is None or hold.wait(PATIENCE)
        if "fail" in texts:
            raise RuntimeError("failed")
        return self._detector.detect_many(texts, **options)

    def send(self, texts, options=PLAIN):
        before = len(self.queue._admitted)
        answer = self._pool.submit(self.queue.detect, texts, options, lambda: False)
        wait_until(lambda: answer.done() or len(self.queue._admitted) > before, "admission")
        return answer

    def release(self):
        """Free one thread, so that calls come in a fixed order."""
        self.holds["hold 0"].set()


@pytest.fixture
def held(detector):
    with ThreadPoolExecutor(8) as pool:
        queue = Held(detector, pool, capacity=100_000)
        yield queue
        for hold in queue.holds.values():
            hold.set()


def test_waiting_requests_share_a_call_and_their_equal_texts(held):
    answers = [held.send(["a", "b c"]), held.send(["b c", "d e f"])]
    held.release()
    assert [[each.words for each in answer.result()] for answer in answers] == [[1, 2], [2, 3]]
    assert held.calls == [["a", "b c", "d e f"]]


def test_requests_keep_their_own_options(held):
    plain, explained = held.send([CHATBOT]), held.send([CHATBOT], Options("balanced", True))
    held.release()
    assert plain.result()[0].sentences is None
    assert explained.result()[0].sentences


def test_a_small_request_does_not_wait_for_a_large_one(held):
    large, small = held.send(chatbot_posts(100)), held.send(["small"])
    held.release()
    assert (len(large.result()), len(small.result())) == (100, 1)
    assert "small" in held.calls[0]
    assert all(sum(map(len, call[:-1])) < CALL_CHARACTERS for call in held.calls)


def test_a_full_queue_refuses_at_once_but_no_one_request_fills_it(held):
    huge = [held.send([letter * 200_000]) for letter in "abc"]
    with pytest.raises(QueueFull):
        held.send(["d" * 200_000]).result()
    held.release()
    assert [answer.result()[0].reason for answer in huge] == ["too_long"] * 3


def test_the_queue_outlives_a_failed_call(held):
    failed = held.send(["fail", *chatbot_posts(100)])
    held.release()
    with pytest.raises(RuntimeError):
        failed.result()
    assert held.queue.detect([CHATBOT], PLAIN, lambda: False)[0].flagged


def test_the_cache_is_bounded_and_forgets_the_oldest(detector):
    cache, result = Cache(megabytes=1), detector.detect(CHATBOT)
    names = [cache_key(str(number), PLAIN) for number in range(2000)]
    for name in names:
        cache.put(name, result)
    assert (cache.get(names[0]), cache.get(names[-1])) == (None, result)
