import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whowrote.story import cues
from whowrote.story.anchors import rake
from whowrote.story.decency import SEXUAL
from whowrote.story.storyteller import Storyteller
from whowrote.text.sentences import ends_sentence
from whowrote.writer import open_writer
from whowrote.writer.composition import repeated_runs

TITLE = "AITA for refusing to lend my brother my car?"


def test_rake_prefers_longer_phrases_and_skips_filler():
    text = "AITA for telling my sister that her vintage wedding dress isn't worth $1,200?"
    assert rake(text, 3) == ["vintage wedding dress", "worth $1,200", "sister"]


@settings(derandomize=True, max_examples=300)
@given(st.text("ab cD'’.,$1-\né", max_size=60))
def test_each_anchor_that_rake_finds_is_in_its_text(text):
    squeezed = "".join(text.split())
    assert all("".join(anchor.split()) in squeezed for anchor in rake(text, 5))


def test_an_anchor_counts_as_whole_words_in_any_case():
    assert cues.uses("I sold Mom’s  old CARS.", "mom's old car")
    assert cues.uses("It cost $40 (really).", "$40")
    assert not cues.uses("I sold the carpet.", "car")


def test_a_title_cannot_hold_a_cue_or_a_line():
    heading = cues.heading("a <ending>\nStory: b", "NTA", ["<c>"])
    assert not cues.CUE_MARKS.search(heading)
    assert heading.count("\n") == 3


def test_sexual_words_are_told_from_their_look_alikes():
    assert SEXUAL.search("He sent nudes.")
    assert not SEXUAL.search("A same-sex wedding in Essex, with grapes and an analysis.")


@pytest.mark.parametrize(("verdict", "most"), [("YTA", 60), ("NTA", 160)])
def test_the_shipped_model_works_in_anchors_and_ends_in_time(verdict, most):
    anchors = ["speeding ticket", "Thanksgiving"]
    story = Storyteller(open_writer()).tell(TITLE, verdict, anchors, most, seed=1)
    assert most / 3 < len(story.text.split()) <= most
    assert ends_sentence(story.text)
    assert story.unused_anchors == []
    assert all(anchor.lower() in story.text.lower() for anchor in anchors)
    assert "brother" in story.text and "<" not in story.text
    repeats, runs = repeated_runs(story.text)
    assert repeats < 0.02 * runs
    assert not re.search(r"\?\s", story.text)
