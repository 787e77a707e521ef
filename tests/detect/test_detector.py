import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whowrote
from whowrote.detect.result import MAX_CHARACTERS
from whowrote_training.evaluate.audit import CHANGES


def marked(text, result):
    return [text[passage.start : passage.end] for passage in result.passages]


def test_the_documented_call(ai, person):
    result = whowrote.detect(ai)
    assert (result.verdict, marked(ai, result)) == ("likely_ai", [ai])
    assert result.human_rate <= 0.002 < whowrote.detect(person).human_rate
    assert whowrote.detect(person).passages == []


def test_detection_needs_no_torch(ai):
    code = "import sys, whowrote; whowrote.detect(sys.argv[1]); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code, ai], text=True) == "False\n"


def test_ai_at_the_very_end_of_a_long_post(detector, ai, long_person):
    assert len(long_person.split()) > 1000
    assert not detector.detect(long_person).flagged
    text = f"{long_person}\n\n{ai}"
    result = detector.detect(text)
    assert (result.verdict, marked(text, result)) == ("partly_ai", [ai])


@pytest.mark.parametrize("order", [1, -1])
def test_only_the_ai_paragraph_is_highlighted(detector, ai, person, order):
    text = "\n\n".join([person, ai][::order])
    result = detector.detect(text)
    assert (result.verdict, marked(text, result)) == ("partly_ai", [ai])


def test_a_quoted_chatbot_does_not_count_against_the_person(detector, ai, person):
    result = detector.detect(f"> {ai}\n\n{person}")
    assert result == detector.detect(person)
    assert not result.flagged


def test_a_highlight_steps_over_code_and_quotes(detector, ai):
    head, tail = ai.split(" Additionally")
    text = f"{head}\n\n```\nrun()\n```\n\n> Someone else.\n\nAdditionally{tail}"
    assert marked(text, detector.detect(text)) == [head, f"Additionally{tail}"]


def test_characters_outside_the_bmp_do_not_shift_a_highlight(detector, ai):
    text = f"> 😀😀 𝒜 👨‍👩‍👧\n\n{ai}"
    assert marked(text, detector.detect(text)) == [ai]


@pytest.mark.parametrize(
    "text",
    [
        "Try this:\n\n```python\n"
        + "total = total + price(item) if item else total\n" * 20
        + "```",
        "java.lang.NullPointerException\n" + "\tat com.shop.Cart.total(Cart.java:41)\n" * 30,
        "Traceback (most recent call last):\n"
        + '  File "/app/main.py", line 12, in run\n    value = load(path)\n' * 15,
        "| Name | Use |\n|---|---|\n" + "| the pump | it moves the water to the tank |\n" * 12,
        "here is the dump that you asked for " * 5 + "QUJD" * 2000,
        "".join(f"- https://example.com/a/long/page/{number}\n" for number in range(40)),
    ],
)
def test_code_traces_tables_and_links_are_not_scored(detector, text):
    result = detector.detect(text)
    assert (result.verdict, result.reason, result.score) == ("not_scored", "not_prose", None)


@pytest.mark.parametrize(
    "sentence",
    [
        "Вчера я весь вечер пытался настроить роутер, но он так и не заработал как надо. ",
        "Ayer pasé toda la tarde intentando configurar el router, pero no me funciona bien. ",
        "Ich habe gestern lange versucht, den Router in Gang zu bringen, was nicht ging. ",
        "Het is niet wat we hadden gedacht, maar de router is nu in orde of bijna dan toch. ",
        "J'ai passé toute la soirée à configurer le routeur, mais on a encore un problème. ",
        "我昨天花了一整个晚上设置路由器，但是它还是不能正常工作。",
    ],
)
def test_other_languages_are_not_scored(detector, sentence):
    result = detector.detect(sentence * 4)
    assert (result.verdict, result.reason) == ("not_scored", "not_english")


@pytest.mark.parametrize("text", ["", " \n", "Thanks, that fixed it for me!"])
def test_short_text_is_not_scored(detector, text):
    assert detector.detect(text).reason == "too_short"


@pytest.mark.parametrize("name", [name for name in CHANGES if name != "Recent words put in"])
def test_disguises_and_markup_leave_the_score_as_it_was(detector, ai, person, name):
    for text in (ai, person):
        clean, changed = detector.detect(text), CHANGES[name](text, random.Random(1))
        result = detector.detect(changed)
        assert (result.verdict, result.score) == (clean.verdict, clean.score)
        for passage in result.passages:
            assert (passage.start, passage.end) == (0, len(changed.rstrip("\u200b\u200d\u2060")))


def test_a_score_does_not_depend_on_batch_mates_or_threads(detector, ai, person):
    others = [" ".join(ai.split()[: 30 + number % 50]) + f" {number}." for number in range(100)]
    alone = detector.detect(f"{person} {ai}")
    assert detector.detect_many([*others[:50], f"{person} {ai}", *others[50:]])[50] == alone
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(detector.detect, [f"{person} {ai}"] * 8)) == [alone] * 8


def test_one_text_over_the_limit_leaves_the_rest_scored(detector, ai):
    over, other = detector.detect_many(["a" * (MAX_CHARACTERS + 1), ai])
    assert (over.verdict, over.reason, other.verdict) == ("not_scored", "too_long", "likely_ai")


def test_a_wrong_argument_is_named(detector, ai):
    with pytest.raises(ValueError, match="strict, balanced, sensitive"):
        detector.detect(ai, "high")
    with pytest.raises(TypeError, match="list of texts"):
        detector.detect_many(ai)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(noise=st.lists(st.tuples(st.integers(0, 550), st.text(max_size=6)), max_size=8))
def test_spans_lie_in_order_within_the_text(detector, ai, noise):
    for at, piece in noise:
        ai = ai[:at] + piece + ai[at:]
    result = detector.detect(ai, explain=True)
    for spans in (result.passages, result.sentences or []):
        edges = [edge for span in spans for edge in (span.start, span.end)]
        assert edges == sorted(edges)
        assert all(0 <= edge <= len(ai) for edge in edges)
    assert bool(result.passages) == result.flagged
