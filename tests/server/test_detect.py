from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.running import wait_until
from tests.server.samples import CASUAL, CHATBOT, casual_posts, chatbot_posts
from whowrote.detect.result import MAX_CHARACTERS


def test_results_come_in_order(server):
    reply = server.detect([CHATBOT, "Thanks!", CASUAL, CHATBOT]).json()
    first, short, casual, again = reply["results"]
    assert (first["verdict"], first) == ("likely_ai", again)
    assert (short["verdict"], short["reason"]) == ("not_scored", "too_short")
    assert casual["verdict"] in ("no_signs", "unclear")
    assert casual["passages"] == []
    assert reply["model"] == server.get("/v1/info").json()["model"]


@pytest.mark.parametrize("options", [{}, {"sensitivity": "strict"}, {"explain": True}])
def test_the_reply_is_the_librarys(server, detector, options):
    text = f"{CASUAL}\n\n{CHATBOT}"
    expected = detector.detect(text, **options).model_dump()
    assert server.detect([text], **options).json()["results"] == [expected]


def test_offsets_count_code_points_even_after_lone_surrogates(server):
    text = f"> 😀😀 \ud83d quoted\n\n{CHATBOT}"
    (result,) = server.detect([text]).json()["results"]
    assert text[result["passages"][0]["start"] : result["passages"][-1]["end"]] == CHATBOT


def test_a_text_over_the_limit_does_not_spoil_its_batch(server):
    long, other = server.detect(["a " * MAX_CHARACTERS, CHATBOT]).json()["results"]
    assert (long["reason"], other["verdict"]) == ("too_long", "likely_ai")


def test_no_texts_give_no_results(server):
    assert server.detect([]).json()["results"] == []


def test_clients_at_once_each_get_what_they_would_alone(server, detector):
    texts = casual_posts(16) + chatbot_posts(16)
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda text: server.detect([text]).json()["results"], texts))
    assert replies == [[detector.detect(text).model_dump()] for text in texts]


def test_a_repeated_text_is_not_scored_again(server):
    text = f"Once only. {CHATBOT}"
    first = server.detect([text]).json()
    calls = server.metric("whowrote_detect_seconds_count")
    assert server.detect([text]).json() == first
    assert server.metric("whowrote_detect_seconds_count") == calls


def test_work_is_dropped_when_its_client_leaves(serve):
    server = serve()
    with server.begin_detect(chatbot_posts(250, paragraphs=20)):
        wait_until(lambda: server.metric("whowrote_queue_seconds_count"), "the first turn")
    wait_until(lambda: server.metric("whowrote_dropped_texts_total"), "the drop")
    wait_until(lambda: not server.metric("whowrote_queue_requests"), "an empty queue")
    assert server.metric("whowrote_call_texts_sum") < 250


def test_info_states_the_provider_and_the_limits(server, detector):
    info = server.get("/v1/info").json()
    assert (info["api"], info["model"], info["provider"]) == (1, detector.name, detector.provider)
    assert info["sensitivities"] == {"strict": 0.0005, "balanced": 0.002, "sensitive": 0.01}
    limits = info["limits"]
    assert limits["batch_texts"] >= 64
    assert limits["text_characters"] >= 50_000
    assert limits["body_bytes"] >= 64 * 50_000
    assert limits["rate"] is None
    assert server.detect(["hi"] * limits["batch_texts"]).ok
