from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.writer.models import SMALL, ask, random_layers
from whowrote.writer.adapter import Adapter
from whowrote.writer.composition import Composition, repeated_runs, reply_by_sentence
from whowrote.writer.endpoint import EndpointWriter
from whowrote.writer.interface import Piece, Sampling, Tuned, WriterError
from whowrote.writer.local import LocalWriter

REPLY = '# Owls\n\nDr. Lee saw 2.5 owls. "Really?" she asked!\n\nThey left. And then the'
GREEDY = Sampling(120, temperature=0)
OPENING = "The owl is a bird of prey."


class Cut:
    def __init__(self, cuts):
        self.edges = [0, *sorted(cuts), len(REPLY)]

    def write(self, *_):
        yield from (Piece(0, REPLY[a:b]) for a, b in zip(self.edges, self.edges[1:], strict=False))


@settings(derandomize=True, max_examples=200)
@given(st.sets(st.integers(0, len(REPLY))))
def test_a_reply_gives_the_same_whole_sentences_however_it_is_cut(cuts):
    text = Composition(100)
    for sentence in reply_by_sentence(Cut(cuts), [], GREEDY, None):
        text.add(sentence)
    assert text.text == 'Dr. Lee saw 2.5 owls. "Really?" she asked!\n\nThey left.'


def test_a_refusal_is_an_error(endpoint):
    endpoint.answer = lambda call: (call.begin(), call.send(refusal="No."))
    with pytest.raises(WriterError, match="declined"):
        list(reply_by_sentence(EndpointWriter(endpoint.url, "any"), ask("Hi"), GREEDY, None))


def test_a_text_takes_no_repeat_and_no_more_than_its_words():
    text = Composition(12)
    text.add("The owl left the barn.")
    assert text.takes(" The owl left the") is False
    assert text.takes(" The owl left at dawn to hunt mice.") is False
    assert text.takes(" The owl left at dawn.")
    assert repeated_runs("a b c d, A b c d") == (1, 5)


@pytest.fixture(scope="module")
def writer():
    return LocalWriter(SMALL)


@pytest.fixture(scope="module")
def adapters(writer, tmp_path_factory):
    """One that changes nothing, and one that changes much."""
    paths = [tmp_path_factory.mktemp("adapter") / "adapter.npz" for _ in range(2)]
    for path, size in zip(paths, (0, 0.2), strict=True):
        Adapter(SMALL, random_layers(writer.network.shape, range(20), 2, size)).save(path)
    return paths


def next_sentence(page, is_good=bool):
    return page.sentence(lambda text: True, is_good, tries=2)


def test_a_page_writes_what_the_writer_does_and_forgets_what_was_turned_down(writer, adapters):
    opening = Tuned(adapters[0], OPENING)
    straight = "".join(piece.text for piece in writer.write([opening], GREEDY))
    page = writer.open(opening, GREEDY, Event())
    first = next_sentence(page)
    assert next_sentence(page, is_good=lambda text: False) is None
    second = next_sentence(page)
    assert first.endswith(".") and second.endswith(".")
    assert straight.startswith(first + second)


def test_what_comes_before_a_page_is_read_by_its_own_adapter(writer, adapters):
    opening = Tuned(adapters[0], " It hunts at night.")
    pages = [writer.open(opening, GREEDY, Event(), Tuned(each, OPENING)) for each in adapters]
    joined = writer.open(Tuned(adapters[0], OPENING + opening.text), GREEDY, Event())
    same, other = map(next_sentence, pages)
    assert next_sentence(joined) == same != other


def test_a_page_stops_when_it_is_full_or_cancelled(writer, adapters):
    opening, cancel = Tuned(adapters[0], OPENING), Event()
    full = writer.open(opening, Sampling(2, temperature=0), Event())
    full.add(" Far too many more words to fit.")
    page = writer.open(opening, GREEDY, cancel)
    cancel.set()
    assert next_sentence(full) is next_sentence(page) is None
