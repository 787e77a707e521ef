import json
import random

import pytest

from whowrote_training.evaluate.measures import Share
from whowrote_training.joins import join_rows
from whowrote_training.rows import Row, dump_row, read_rows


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


def test_one_command_writes_the_accuracy_page(tmp_path, labelled_data, run):
    for split in ("test", "unseen"):
        rows = read_rows([labelled_data / split])
        rows = [row for row in rows if 40 < len(row.text.split()) < 200]
        few = random.Random(0).sample(rows, 60)
        (tmp_path / f"{split}.jsonl").write_text("".join(map(dump_row, few)), encoding="utf-8")
    done = run("evaluate", "test.jsonl", "unseen.jsonl", "--page", "accuracy.md", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "accuracy.md").read_text(encoding="utf-8")
    assert "| Chatbot answers | `unseen` |" in page
    assert "| Slice | whowrote | Peer |" in page
    assert (tmp_path / "images" / "accuracy.png").read_bytes().startswith(b"\x89PNG")
