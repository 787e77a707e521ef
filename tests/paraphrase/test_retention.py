import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whowrote import SetupError
from whowrote.paraphrase.pairs import WINDOW, Token, matching_parts
from whowrote.paraphrase.retention import GRAPH, MAX_CHARACTERS, SHIPPED, Retention

FAITHFUL = [
    ("The moderator removed my post yesterday.", "Yesterday my post was removed by the moderator."),
    ("If the cache is full, the server restarts.", "The server restarts if the cache is full."),
    ("Why does `parse()` return None here?", "What makes `parse()` return None here?"),
    ("I paid 40 dollars for the repair.", "The repair cost me 40 dollars."),
    ("It is hard to find a good plumber in Leeds.", "Finding a good plumber in Leeds is hard."),
    ("We left early because the baby was tired.", "The baby was tired, so we left early."),
    ("My sister never answers her phone.", "my sister never answers her phone"),
]
WRONG = [
    ("The tenant sued the landlord last year.", "The landlord sued the tenant last year."),
    ("The tenant sued the landlord last year.", "Last year the tenant was sued by the landlord."),
    ("This update fixes the battery drain.", "This update does not fix the battery drain."),
    ("I paid 40 dollars for the repair.", "The repair cost me 90 dollars."),
    ("Maria reviewed the patch on Friday.", "The patch was reviewed by Daniel on Friday."),
    ("Prices fell sharply in March.", "My cat sleeps on the router."),
]


@pytest.fixture(scope="module")
def retention():
    return Retention(device="cpu")


def test_rewrites_in_another_structure_score_high(retention):
    scores = retention.score(FAITHFUL)
    assert sum(scores) / len(scores) > 0.95
    assert min(scores) > 0.85


def test_changed_roles_claims_numbers_and_names_score_low(retention):
    assert max(retention.score(WRONG)) < 0.5


def test_a_dropped_or_added_clause_costs_meaning(retention):
    whole, part = "I sold the car because the gearbox kept failing.", "I sold the car."
    assert all(0.1 < score < 0.75 for score in retention.score([(whole, part), (part, whole)]))


def test_a_score_does_not_depend_on_its_batch(retention):
    assert retention.score(FAITHFUL + WRONG)[5:9] == [
        retention.score([pair])[0] for pair in (FAITHFUL + WRONG)[5:9]
    ]


def test_quantized_arithmetic_stays_near_the_stored_scores(retention):
    records = json.loads((SHIPPED / "reference.json").read_bytes())
    found = retention.score([each["pair"] for each in records])
    assert found == pytest.approx([each["score"] for each in records], abs=0.03)


def test_all_of_a_long_text_is_read(retention):
    source, rewrite = (" ".join(side) for side in zip(*FAITHFUL[:6] * 4, strict=True))
    claim, reversal = WRONG[2]
    kept, reversed_at_the_end, halved = retention.score(
        [
            (f"{source} {claim}", f"{rewrite} {claim}"),
            (f"{source} {claim}", f"{rewrite} {reversal}"),
            (source, rewrite[: len(rewrite) // 2]),
        ]
    )
    assert kept > 0.85
    assert reversed_at_the_end < 0.6
    assert halved < 0.7


def test_odd_text_gets_a_sane_score(retention):
    same = [("", " \n"), ("It’s  fine.\r\n", "It's fi\u200bne."), ("😀 \ud800", "😀")]
    assert retention.score(same) == [1, 1, 1]
    assert retention.score([("", "Some words."), ("Some words.", "")]) == [0, 0]
    assert max(retention.score([("今天天气很好", "我的电脑坏了"), ("?!", "[SEP] a cat")])) < 0.6
    assert retention.score([]) == []
    with pytest.raises(ValueError, match="50,000"):
        retention.score([("a", "b" * (MAX_CHARACTERS + 1))])


tokens = st.lists(st.builds(Token, st.just(9), st.sampled_from("abcd"), st.booleans()), max_size=9)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(tokens, tokens, st.integers(0, 120), st.integers(0, 120))
def test_parts_fit_the_window_and_cover_both_texts(first, second, times, other_times):
    first, second = first * times, second * other_times
    parts = list(matching_parts(first, second))
    assert [token for part, _ in parts for token in part] == first
    assert [token for _, part in parts for token in part] == second
    assert all(len(one) + len(other) <= WINDOW for one, other in parts)


def test_a_broken_folder_is_named(tmp_path):
    with pytest.raises(SetupError, match=r"no retention\.onnx"):
        Retention(tmp_path)
    shutil.copytree(SHIPPED, tmp_path, dirs_exist_ok=True)
    (tmp_path / GRAPH).write_bytes(b"cut")
    with pytest.raises(SetupError, match="does not load"):
        Retention(tmp_path)


def test_the_shipped_model_is_within_its_size_budget():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 22e6
