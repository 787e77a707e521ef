import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from threading import Barrier, Event, Timer

import pytest
import requests

from tests.server.running import MODELS, free_port, wait_until
from tests.writer.endpoints import Mock
from tests.writer.models import ask, save_gguf, whole
from whowrote.writer import open_writer
from whowrote.writer.endpoint import EndpointWriter
from whowrote.writer.interface import Sampling, WriterError


@pytest.fixture(scope="module")
def llama():
    places = f"{os.environ['PATH']}{os.pathsep}{sys.prefix}/llama/bin"
    if not (program := shutil.which("llama-server", path=places)):
        pytest.skip("needs llama.cpp's llama-server; `make test` gets it with micromamba")
    if not (model := MODELS / "small.gguf").exists():
        MODELS.mkdir(parents=True, exist_ok=True)
        save_gguf(model)
    port = free_port()
    url = f"http://127.0.0.1:{port}/v1"
    options = {"model": model, "port": port, "threads": 1, "ctx-size": 1024, "api-key": "sesame"}
    command = [program, *(str(part) for n, value in options.items() for part in (f"--{n}", value))]

    def healthy():
        assert process.poll() is None
        with suppress(requests.ConnectionError):
            return requests.get(f"{url}/health").ok

    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(healthy, "llama-server")
            yield url
        finally:
            process.kill()


def test_llama_cpp_answers_in_pieces_and_says_why_each_text_ended(llama):
    prompts = [
        ask("What is the capital of France? Answer in one sentence."),
        ask("Tell a long story. \ud83d"),
    ]
    writer = open_writer("small", llama, "sesame")
    pieces = list(writer.write(prompts, Sampling(16, temperature=0, seed=1)))
    capital, story = whole(pieces)
    assert "Paris" in capital.text
    assert (capital.finish, story.finish) == ("stop", "length")
    assert len(pieces) > 10
    with pytest.raises(WriterError, match=r"401.*WHOWROTE_WRITER_KEY"):
        list(open_writer("small", llama, "wrong").write(prompts, Sampling(1)))


def write(endpoint, count=1, timeout=30, **sampling):
    writer = EndpointWriter(endpoint.url, "any", timeout=timeout)
    pieces = whole(writer.write([ask("private words")] * count, Sampling(9, **sampling)))
    return [(piece.text, piece.finish) for piece in pieces]


def test_prompts_go_at_once_each_with_its_own_seed(endpoint):
    together = Barrier(4, timeout=20)
    endpoint.answer = lambda call: (together.wait(), call.say("\n", str(call.body["seed"]), "\nx"))
    assert write(endpoint, 4, seed=5, stop="\n") == [(seed, "stop") for seed in "5678"]


def test_a_429_is_tried_again(endpoint):
    endpoint.answer = lambda call: call.fail(429) if len(endpoint.calls) < 3 else call.say("Yes")
    assert write(endpoint) == [("Yes", "stop")]


def test_refusals_and_one_empty_reply_do_not_spoil_the_rest(endpoint):
    answers = [
        lambda call: call.fail(400, "content_filter"),
        lambda call: call.say(finish="content_filter"),
        lambda call: (call.begin(), call.send(refusal="No.")),
        lambda call: call.say(),
        lambda call: call.say("Half", finish="length"),
    ]
    endpoint.answer = lambda call: answers[call.body["seed"]](call)
    assert write(endpoint, 5, seed=0) == [*[("", "refused")] * 3, ("", "stop"), ("Half", "length")]


FAULTS = {
    "quota": lambda call: call.fail(429),
    "answered 400": lambda call: call.fail(400),
    "answered 500": lambda call: call.fail(500),
    "too long": lambda call: (call.begin(), call.send(content="So"), call.hang()),
    "took too long": lambda call: call.hang(),
    "empty": lambda call: call.say(" ", finish="length"),
    "broke off": lambda call: (call.begin(), call.send(content="So")),
    "does not speak": lambda call: (call.begin(kind="text/html"), call.wfile.write(b"<p>Hi")),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_failure_names_its_cause_and_never_the_text(endpoint, cause):
    endpoint.answer = FAULTS[cause]
    with pytest.raises(WriterError, match=cause) as raised:
        write(endpoint, timeout=0.2 if "long" in cause else 30)
    assert endpoint.host in str(raised.value)
    assert "private" not in str(raised.value)


def test_text_does_not_follow_a_redirect(endpoint):
    with Mock() as elsewhere, pytest.raises(WriterError, match="307"):
        endpoint.answer = lambda call: call.begin(307, Location=elsewhere.url)
        write(endpoint)
    assert not elsewhere.calls


def test_cancelling_does_not_wait_for_the_endpoint(endpoint):
    endpoint.answer = lambda call: (call.begin(), call.hang())
    cancel, started = Event(), time.monotonic()
    Timer(0.2, cancel.set).start()
    assert list(open_writer("any", endpoint.url).write([ask("Hi")], Sampling(9), cancel)) == []
    assert time.monotonic() - started < 10
