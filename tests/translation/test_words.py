import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whowrote.translation.grams import Table
from whowrote.translation.words import Source, words_of

PIECES = ["the", "U", "S", "Dog", "12", "000", "é", "'", "s", "t", *",.;:-()?%$"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", "\xa0 ", '"', "”"]))))
def test_case_quotes_and_the_spaces_around_marks_are_not_read(pieces):
    text = ""
    for piece, gap in pieces:
        text += gap + (" " if text[-1:].isalnum() and piece.isalnum() else "") + piece
    assert words_of(text.replace("'", "’")) == words_of(" ".join(p for p, _ in pieces).lower())


def test_a_tokenised_sentence_is_the_written_one():
    written = "“We’re in the U.S.—aren’t we?” asked John's ‘friend’, owing $1,000.50."
    tokenised = (
        "`` we ' re in the u.s. -- are n't we ? '' asked john 's friend , owing $ 1,000.50 . "
    )
    assert words_of(written) == words_of(tokenised)
    assert words_of(written)[:6] == ["we're", "in", "the", "u.s.", "-", "aren't"]


def test_chinese_is_the_same_with_and_without_spaces():
    assert Source.of('他 说 , " 我们 有 iPhone . "') == Source.of("他说，“我们有iPhone。”")


@pytest.mark.parametrize(
    ("text", "script"),
    [("新的 Samsung Galaxy", "CJK"), ("Он купил iPhone", "CYRILLIC"), ("東京大学へ", "HIRAGANA")],
)
def test_a_source_has_its_own_script_whatever_it_borrows(text, script):
    assert Source.of(text).script == script


def test_a_table_comes_back_from_its_bytes():
    draw = np.random.default_rng(0)
    keys = np.unique(draw.integers(1, 2**32, 1000, np.uint32))
    table = Table(keys, draw.uniform(-1, 1, len(keys)).astype(np.float32))
    back = Table.unpacked(*table.packed())
    assert back[keys] == pytest.approx(table.values, abs=0.01)
    assert back[np.array([0, 2**32 - 1], np.uint32)].tolist() == [0, 0]
