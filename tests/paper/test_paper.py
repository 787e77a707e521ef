import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whowrote.paper.drafter import Drafter
from whowrote.paper.placeholders import mask_typed
from whowrote.paper.prompts import writer_of
from whowrote.text.sentences import ends_sentence
from whowrote.writer import open_writer
from whowrote.writer.network import Batch

ABSTRACT = (
    "We present OwlNet, a convolutional network that recognises owl calls in noisy forest"
    " recordings. Trained on 12,000 clips, it finds 94% of calls, and beats the detectors of"
    " Lee et al. (2019) at a tenth of their cost."
)


@pytest.mark.parametrize(
    ("typed", "masked"),
    [
        ("Lee et al. (2019) and Wu and Diaz (2020a) agree", "_cite_ and _cite_ agree"),
        ("as shown (e.g., Lee, 1998; van Dam & Wu, 2001) [3, 4]", "as shown _cite_ _cite_"),
        ("Lee et al. say so \\citep{lee}", "_cite_ say so _cite_"),
        ("Table 2 has $x^2$ and $$y$$", "Table _ref_ has _inline_eq_ and _eq_"),
        ("from $5 to $7 (in 2019), with word2vec", "from $N to $N (in N), with word2vec"),
    ],
)
def test_typed_citations_maths_and_numbers_become_placeholders(typed, masked):
    assert mask_typed(typed) == masked


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from([*"()[]$,. ", "Lee", " et al", "2019", "7", "x"])).map("".join))
def test_no_number_stands_alone_after_masking(text):
    assert not re.search(r"(?<![\w.])\d+\b", mask_typed(text))


def test_a_kind_without_an_adapter_takes_its_neighbours():
    assert writer_of("preliminaries", {"method"}.__contains__) == "method"
    assert writer_of("conclusion", lambda kind: False) == "introduction"


def test_the_shipped_model_stays_on_its_subject_and_reads_the_abstract_once(monkeypatch):
    drafter, reads, read = Drafter(open_writer()), [], Batch.read

    def counted(batch, tokens, wanted):
        reads.append(wanted)
        return read(batch, tokens, wanted)

    monkeypatch.setattr(Batch, "read", counted)
    text = drafter.draft(ABSTRACT, "conclusion", seed=1).text
    assert len(text.split()) >= 50
    assert "owl" in text.lower()
    assert ends_sentence(text)
    assert not re.search(r"\b\d+\b|Lee", text)
    assert [] in reads  # An abstract's tokens are read without logits.
    reads.clear()
    assert next(drafter.stream(ABSTRACT, "method", seed=1))
    assert [] not in reads
