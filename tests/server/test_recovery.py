import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse

import pytest

from tests.server.running import PATIENCE, refusal, wait_until
from tests.server.samples import CHATBOT, chatbot_posts


def test_ten_times_the_capacity_is_shed_and_then_forgotten(serve):
    texts = chatbot_posts(40)
    server = serve("--cache-mb", 0, "--queue-characters", 4 * sum(map(len, texts)))
    together = threading.Barrier(40)

    def ask(_):
        together.wait()
        return server.detect(texts)

    with ThreadPoolExecutor(40) as pool:
        responses = list(pool.map(ask, range(40)))
    assert {response.status_code for response in responses} == {200, 503}
    for response in responses:
        if response.ok:
            assert len(response.json()["results"]) == len(texts)
        else:
            assert refusal(response) == (503, "busy")
            assert int(response.headers["Retry-After"]) > 0
    assert server.metric("whowrote_queue_requests") == 0
    assert server.detect(texts).ok


def test_a_killed_worker_is_replaced(serve):
    server = serve()
    before = server.detect([CHATBOT]).json()
    server.worker.kill()
    wait_until(lambda: server.log.count("is ready") == 2, "a new worker")
    assert server.detect([CHATBOT]).json() == before


def test_sigterm_lets_requests_in_flight_finish(serve):
    server = serve()
    with server.begin_detect(chatbot_posts(200)) as connection:
        wait_until(lambda: server.metric("whowrote_queue_seconds_count"), "the first turn")
        server.process.terminate()
        with HTTPResponse(connection) as response:
            response.begin()
            assert (response.status, len(json.load(response)["results"])) == (200, 200)
    assert server.process.wait(PATIENCE) == 0


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly(serve, sent):
    server = serve()
    server.detect([CHATBOT])
    server.process.send_signal(sent)
    assert server.process.wait(PATIENCE) == 0
    assert {json.loads(line)["level"] for line in server.log.splitlines()} == {"info"}
