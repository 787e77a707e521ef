import json

import pytest

from whowrote_training.evaluate.measures import Share
from whowrote_training.joins import join_rows
from whowrote_training.rows import Row


def test_wilson_interval():
    assert Share(0, 100).interval == pytest.approx((0, 0.037), abs=5e-4)
    assert str(Share(81, 263)) == "30.8% (81 of 263; 25.5 to 36.6)"


def test_joined_posts_come_in_both_orders_with_the_ai_range():
    joined = join_rows([Row(text="mine", label="human"), Row(text="its", label="ai")], 2, 0)
    assert [each.text for each in joined] == ["mine\n\nits", "its\n\nmine"]
    assert {each.text[slice(*each.ai)] for each in joined} == {"its"}


def test_the_report_has_counts_and_intervals_at_each_sensitivity(tmp_path, write_rows, run):
    rows = write_rows(tmp_path / "sample.jsonl", 40, 40)
    report = json.loads(run("evaluate", rows, "--json").stdout)
    figures = report["splits"]["sample"]["sample"]
    caught, wrong = figures["caught"], figures["false_flags"]
    assert caught["strict"]["count"] <= caught["balanced"]["count"] <= caught["sensitive"]["count"]
    assert caught["strict"]["of"] + wrong["strict"]["of"] + report["not_scored"]["sample"] == 80
    assert figures["precision"]["of"] == caught["balanced"]["count"] + wrong["balanced"]["count"]
    assert (
        str(Share(wrong["strict"]["count"], wrong["strict"]["of"])) in run("evaluate", rows).stdout
    )
