from threading import Event

import numpy as np
import pytest

from whowrote.paraphrase.checks import Checks, bleu
from whowrote.paraphrase.codebook import Codebook
from whowrote.paraphrase.grammar import Parser, features
from whowrote.paraphrase.paraphraser import SHIPPED, Paraphraser
from whowrote.paraphrase.retention import Retention
from whowrote.paraphrase.suits import draw, load_suits
from whowrote.writer import open_writer


@pytest.fixture(scope="module")
def parser():
    return Parser()


@pytest.fixture(scope="module")
def paraphraser():
    return Paraphraser(open_writer(), Retention())


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("Passive", ["The cat was fed.", "The old bridge over the river was closed by the city."]),
        ("Plain statement", ["She fed the cat.", "The city closed the old bridge over the river."]),
        ("Clause first", ["If it rains, we stay.", "When the shop closed, people left the town."]),
        ("Clause last", ["We stay home if it rains.", "People left town because the shop closed."]),
        ("Open question", ["Who knows?", "Why did the city close the old bridge over the river?"]),
        ("Yes-or-no question", ["Is it safe?", "Did the city close the bridge over the river?"]),
    ],
)
def test_codes_follow_grammar_at_any_length(parser, name, sentences):
    book = Codebook.load()
    assert {book.codes[book.index(features(doc))].name for doc in parser.parse(sentences)} == {name}


def test_each_codes_example_has_that_code(parser):
    book = Codebook.load()
    docs = parser.parse(code.example for code in book.codes)
    assert [book.index(features(doc)) for doc in docs] == list(range(len(book.codes)))


def test_structures_are_drawn_by_their_chances_and_a_fragment_never():
    codes, rng = Codebook.load().codes, np.random.default_rng(0)
    for row in load_suits(SHIPPED, codes):
        assert all(codes[drawn].instruction for drawn in draw(row, 18, rng))
    assert sorted(draw(np.array([0.5, 0.01, 0.49]), 4, rng)) == [0, 0, 2, 2]


@pytest.mark.parametrize(
    ("change", "passes"),
    [
        (("", ""), True),
        (("$40", "$400"), False),
        (("two", "three"), False),
        (("Priya", "Maria"), False),
        (("her", "Tom's"), False),
        (('"as is"', '"as it is"'), False),
        (("handed", "*handed*"), False),
        ((".", "?"), False),
        (("For", "- For"), False),
    ],
)
def test_numbers_names_quotations_and_layout_must_survive(parser, change, passes):
    source = 'Priya paid $40 for two chairs that her neighbour sold "as is".'
    rewrite = 'For two "as is" chairs from her neighbour, Priya handed over $40.'.replace(*change)
    checks = Checks.of(source, *parser.parse([source]))
    assert checks.passes(rewrite) == passes
    assert not checks.passes(source)


def test_a_post_is_reworded_around_what_must_stay(paraphraser):
    text = (
        "😀 Thanks!\n\n- You should call `close()` when you are done with the file.\n"
        "- The landlord kept my $400 because I moved out early.\n\n"
        "Why does [this example](https://example.com/a_b) run so slowly on Windows?\n\n"
        "```\nx = 1\n```\nЭто предложение написано по-русски.\n"
    )
    result = paraphraser.paraphrase(text, keep=["landlord"], seed=1)
    assert [each.reason for each in result.sentences] == [
        "too_short", None, None, None, "not_english",
    ]  # fmt: skip
    fixed = [["`close()`"], ["landlord", "$400"], ["(https://example.com/a_b)", "Windows", "?"]]
    for sentence, parts in zip(result.sentences[1:], fixed, strict=False):
        for candidate in sentence.candidates:
            assert all(part in candidate.text for part in parts)
            pair = text[sentence.start : sentence.end], candidate.text
            assert bleu(*(each.replace(fixed[2][0], "") for each in pair)) <= 50
            assert candidate.retention >= 0.9
    lines = zip(result.text.split("\n"), text.split("\n"), strict=True)
    assert all(new.startswith("- ") == old.startswith("- ") for new, old in lines)
    assert result.text.endswith(text[text.index("\n\n```") :])


def test_a_cancelled_paraphrase_gives_no_more_sentences(paraphraser):
    cancel = Event()
    stream = paraphraser.stream("Thanks! The shop closes early on most days.", cancel=cancel)
    assert next(stream).reason == "too_short"
    cancel.set()
    assert list(stream) == []
