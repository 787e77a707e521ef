"""Stories and paper sections, through HTTP and the commands."""

import json

import pytest

from tests.server.running import events, refusal
from whowrote.paper.result import HEADINGS

STORY = {"title": "AITA for eating my roommate's cake?", "verdict": "YTA"}
ABSTRACT = "We study how 12 owls hunt in the dark."


def test_a_streamed_story_a_whole_one_and_the_command_agree(writing_server, whowrote):
    asked = STORY | {"anchors": ["fridge"], "max_words": 50, "seed": 2}
    *pieces, (last, story) = events(writing_server.write("story", **asked, stream=True))
    assert last == "done"
    assert len(pieces) > 1
    assert "".join(data["text"] for _, data in pieces) == story["text"]
    assert writing_server.write("story", **asked).json() == story
    options = ("--verdict=yta", "--anchor=fridge", "--max-words=50", "--seed=2")
    done = whowrote("story", STORY["title"], *options)
    assert (done.stdout, "AI-written" in done.stderr) == (story["text"] + "\n", True)
    assert "roommate" not in writing_server.log


def test_an_endpoints_story_is_cut_to_length_and_says_what_it_left_out(serve, endpoint):
    reply = "**My cake**\n\nI ate the cake. He sent nudes. It was in the fridge. " + "Oh no. " * 9
    endpoint.answer = lambda call: call.say(*reply)
    server = serve("--writer-url", endpoint.url, "--writer-model", "any")
    anchors = ["Fridge", " ", "owl", "owl"]
    story = server.write("story", **STORY, anchors=anchors, max_words=20).json()
    assert story["text"] == "I ate the cake. It was in the fridge." + " Oh no." * 5
    assert story["unused_anchors"] == ["owl"]
    task, premise = (each["content"] for each in endpoint.calls[0].body["messages"])
    assert "clearly in the wrong" in task and premise.endswith("Fridge; owl")

    endpoint.answer = lambda call: call.say("No full stop")
    assert refusal(server.write("story", **STORY)) == (502, "writer_failed")


def test_anchors_are_suggested(server):
    found = server.write("anchors", text="AITA for selling my late grandmother's piano?").json()
    assert found["anchors"][0] == "late grandmother's piano"


def test_the_command_drafts_all_sections_as_labelled_markdown(whowrote, endpoint):
    endpoint.answer = lambda call: call.say("## Title\nWu (2020) saw 9 owls. Then it was cut")
    writer = ("--writer-url", endpoint.url, "--writer-model", "any")
    notice, *blocks = whowrote("paper", "-", *writer, stdin=ABSTRACT.encode()).stdout.split("\n\n")
    assert notice.startswith("> AI-written draft.")
    assert blocks[::2] == [f"## {heading}" for heading in HEADINGS.values()]
    assert {block.strip() for block in blocks[1::2]} == {"_cite_ saw N owls."}
    assert "how N owls" in endpoint.calls[0].body["messages"][1]["content"]
    one = whowrote(
        "paper", "-", "--section=Related work", "--json", *writer, stdin=ABSTRACT.encode()
    )
    assert json.loads(one.stdout)["text"] == "_cite_ saw N owls."


@pytest.mark.parametrize(
    ("route", "body", "expected", "said"),
    [
        ("story", STORY | {"title": " ?! "}, 422, "title: It needs at least one word"),
        ("story", STORY | {"title": "我是不是做错了什么事情"}, 422, "English"),
        ("story", STORY | {"title": "AITA for sending nudes?"}, 422, "title: Stories are not"),
        ("story", STORY | {"anchors": ["her underwear"]}, 422, "Stories are not written about"),
        ("story", STORY | {"title": "a" * 301}, 413, "300 characters"),
        ("story", STORY | {"verdict": "ESH"}, 422, "'YTA' or 'NTA'"),
        ("story", STORY | {"anchors": ["a"] * 13}, 413, "12 items"),
        ("story", STORY | {"max_words": 10**6}, 422, "1000"),
        ("paper", {"abstract": "", "section": "method"}, 422, "at least 5 words"),
        ("paper", {"abstract": "the owl " * 700, "section": "method"}, 413, "5000 characters"),
        ("paper", {"abstract": ABSTRACT, "section": "appendix"}, 422, "'related_work'"),
    ],
)
def test_odd_input_gets_a_clear_message(server, route, body, expected, said):
    response = server.write(route, **body)
    assert refusal(response)[0] == expected
    assert said in response.json()["error"]["message"]


def test_the_commands_name_what_is_wrong(whowrote):
    assert "'YTA' or 'NTA'" in whowrote("story", "My cake", "--verdict=maybe").stderr
    assert "abstract: It needs at least 5 words" in whowrote("paper", "-").stderr
