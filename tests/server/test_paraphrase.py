import json

import pytest

from tests.server.running import events, refusal, wait_until
from tests.writer.endpoints import Mock
from tests.writer.models import save_tiny_llama
from whowrote.paraphrase.result import MAX_CHARACTERS, MAX_KEEP, Paraphrase
from whowrote.writer import DEFAULT

SENTENCE = "The landlord repaired the broken window because we complained twice."
REWRITE = "Since we complained twice, the broken window was repaired by the landlord."
TEXT = f"🦉 Thanks!\n\n{SENTENCE}\n\n```\nrm -r build\n```\n"


def test_a_stream_a_whole_reply_and_the_command_agree(writing_server, whowrote):
    *sentences, (last, result) = events(
        writing_server.paraphrase(TEXT, keep=["landlord"], seed=3, stream=True)
    )
    assert last == "done"
    assert sentences == [("sentence", sentence) for sentence in result["sentences"]]
    sentence = result["sentences"][-1]
    assert TEXT[sentence["start"] : sentence["end"]] == SENTENCE
    assert bool(sentence["candidates"]) != bool(sentence["reason"])
    assert all("landlord" in candidate["text"] for candidate in sentence["candidates"])
    assert result["text"] == Paraphrase.of(TEXT, Paraphrase(**result).sentences).text

    assert writing_server.paraphrase(TEXT, keep=["landlord"], seed=3).json() == result
    done = whowrote("paraphrase", "--json", "--keep=landlord", "--seed=3", "-", stdin=TEXT.encode())
    assert json.loads(done.stdout) == result
    writer = writing_server.get("/v1/info").json()["writer"]
    assert writer == {"model": DEFAULT, "host": None, "state": "ready"}
    assert "landlord" not in writing_server.log


def test_retention_tells_a_rewrite_from_another_sentence(server):
    pairs = [[SENTENCE, REWRITE], [SENTENCE, "Owls hunt at night. \ud83d"]] * 5
    scores = server.request("POST", "/v1/retention", json={"pairs": pairs}).json()["scores"]
    assert scores == scores[:2] * 5
    assert 1 >= scores[0] > 0.6 > scores[1] >= 0


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        ("paraphrase", {"text": "a" * (MAX_CHARACTERS + 1)}, (413, "text_too_long")),
        ("paraphrase", {"text": "a", "keep": ["a"] * (MAX_KEEP + 1)}, (413, "too_many_texts")),
        ("paraphrase", {"text": "a", "seed": -1}, (422, "invalid_request")),
        ("retention", {"pairs": [["a", "b", "c"]]}, (422, "invalid_request")),
        ("retention", {"pairs": [["a", "b" * (MAX_CHARACTERS + 1)]]}, (413, "text_too_long")),
    ],
)
def test_input_past_a_limit_is_refused(server, path, body, expected):
    assert refusal(server.request("POST", f"/v1/{path}", json=body)) == expected


def test_a_missing_model_is_prepared_on_first_use_and_again_after_a_failure(serve, tmp_path):
    (source := tmp_path / "tiny").mkdir()
    server = serve("--writer-model", source, WHOWROTE_MODELS="")

    def state():
        return server.get("/v1/info").json()["writer"]["state"]

    assert state() == "missing"
    first = server.paraphrase("", stream=True)
    assert (*refusal(first), first.headers["Retry-After"]) == (503, "preparing", "5")
    wait_until(lambda: state() == "missing", "the failure")
    failed = server.paraphrase("")
    assert refusal(failed) == (502, "writer_failed")
    assert "config.json" in failed.text

    save_tiny_llama(source)
    assert refusal(server.paraphrase("")) == (503, "preparing")
    wait_until(lambda: state() == "idle", "the model")
    assert server.paraphrase("").json() == {"text": "", "sentences": []}
    assert state() == "ready"
    assert list((tmp_path / "models").glob("tiny-*/cpu.onnx"))


def test_an_endpoint_gets_whowrotes_key_and_nothing_of_openais(serve, endpoint, keys):
    key = keys.add("ops")
    endpoint.answer = lambda call: call.say(REWRITE)
    with Mock() as elsewhere:
        names = ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID")
        foreign = {f"OPENAI_{name}": "foreign" for name in names}
        server = serve(
            *("--writer-url", endpoint.url, "--writer-model", "big"),
            *("--writing-rate-limit", "3/hour"),
            WHOWROTE_WRITER_KEY="ours",
            OPENAI_BASE_URL=elsewhere.url,
            OPENAI_CUSTOM_HEADERS="X-Other: foreign",
            OPENAI_LOG="debug",
            **foreign,
        )
        writer = server.get("/v1/info", key=key).json()["writer"]
        assert writer == {"model": "big", "host": endpoint.host, "state": "idle"}
        assert server.paraphrase(f"{SENTENCE}\n\n\ud83d", key).json()["text"].startswith(REWRITE)
    assert not elsewhere.calls
    assert {call.headers["Authorization"] for call in endpoint.calls} == {"Bearer ours"}
    assert not any("foreign" in str(call.headers) for call in endpoint.calls)

    endpoint.answer = lambda call: call.fail(401)
    assert refusal(server.paraphrase(SENTENCE, key)) == (502, "writer_failed")
    ((name, data),) = events(server.paraphrase(SENTENCE, key, stream=True))
    assert (name, data["error"]["code"]) == ("error", "writer_failed")
    assert refusal(server.paraphrase(SENTENCE, key)) == (429, "rate_limited")
    assert server.detect([], key).ok
    assert "landlord" not in server.log
    assert "debug" not in server.log


def test_jobs_take_turns_in_a_bounded_queue_and_end_when_their_client_leaves(serve, endpoint):
    endpoint.answer = lambda call: (call.begin(), call.hang())
    server = serve("--writer-url", endpoint.url, "--writer-model", "any", "--writing-queue", 3)

    def queued(count):
        wait_until(lambda: server.metric("whowrote_queue_jobs") == count, f"{count} jobs")

    running = server.begin("/v1/paraphrase", text=SENTENCE)
    wait_until(lambda: endpoint.calls, "the first job")
    streamed = server.begin("/v1/paraphrase", text=REWRITE, stream=True)
    queued(2)
    waiting = server.begin("/v1/paraphrase", text="Owls hunt mice in the barn every night.")
    queued(3)
    assert refusal(server.paraphrase(SENTENCE)) == (503, "busy")
    assert server.detect([SENTENCE]).ok
    assert server.request("POST", "/v1/retention", json={"pairs": [["a", "b"]]}).ok
    for left, connection in zip((2, 1, 0), (waiting, running, streamed), strict=True):
        connection.close()
        queued(left)
    assert server.metric("whowrote_jobs_total", queue="writing", outcome="cancelled") == 3
    assert not any("barn" in str(call.body) for call in endpoint.calls)


def test_a_short_text_does_not_wait_for_the_whole_of_a_long_one(serve, endpoint):
    server = serve("--writer-url", endpoint.url, "--writer-model", "any")
    with server.begin("/v1/paraphrase", text=f"{SENTENCE} " * 500):
        wait_until(lambda: endpoint.calls, "the long job")
        assert server.paraphrase(REWRITE).ok
        assert server.metric("whowrote_queue_jobs") == 1


def test_the_command_keeps_the_files_layout_and_says_what_it_left(whowrote, endpoint, tmp_path):
    endpoint.answer = lambda call: call.say(REWRITE)
    (tmp_path / "post.md").write_text(TEXT, "utf-8-sig", newline="\r\n")
    done = whowrote("paraphrase", "post.md", "--writer-url", endpoint.url, "--writer-model", "any")
    assert done.stdout == TEXT.replace(SENTENCE, REWRITE).replace("\n", "\r\n")
    assert f"sent to {endpoint.host}" in done.stderr
    assert "1 of 2 sentences: Too short" in done.stderr


def test_the_commands_name_what_is_wrong(whowrote, endpoint):
    assert "50,000" in whowrote("paraphrase", "-", stdin=b"a" * (MAX_CHARACTERS + 1)).stderr
    assert "needs --writer-model" in whowrote("serve", "--writer-url", endpoint.url).stderr
    endpoint.answer = lambda call: call.fail(404)
    found = whowrote("doctor", "--port", 0, "--writer-url", endpoint.url, "--writer-model", "any")
    assert f"FIX  Writer     The writer at {endpoint.host} answered 404" in found.stdout
