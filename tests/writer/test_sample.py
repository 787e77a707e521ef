import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whowrote.writer.interface import Sampling
from whowrote.writer.sample import draw
from whowrote.writer.stop import Stop


@pytest.mark.parametrize(
    ("options", "weights"),
    [
        ({"top_p": 1}, [1, 4, 2, 3]),
        ({"top_p": 1, "temperature": 0.5}, [1, 16, 4, 9]),
        ({"top_p": 0.8}, [0, 4, 2, 3]),
        ({"top_k": 2}, [0, 4, 0, 3]),
        ({"temperature": 0}, [0, 1, 0, 0]),
    ],
)
def test_tokens_are_drawn_in_proportion(options, weights):
    logits, random = np.log([1, 4, 2, 3], dtype="f"), np.random.default_rng(0)
    counts = np.bincount(
        [draw(logits, Sampling(1, **options), random) for _ in range(2000)], None, 4
    )
    assert counts / 2000 == pytest.approx(np.divide(weights, sum(weights)), abs=0.03)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("ab", max_size=3)), st.text("ab", min_size=1, max_size=4))
def test_a_stop_string_is_found_however_the_text_is_cut(pieces, string):
    stop = Stop(string)
    passed = "".join(stop.let_through(piece) for piece in pieces if not stop.reached)
    assert passed + stop.held == "".join(pieces).partition(string)[0]
