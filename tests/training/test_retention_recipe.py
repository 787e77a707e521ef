import json

import numpy as np
import pytest
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from whowrote.paraphrase.pairs import model_input, read_tokens
from whowrote.paraphrase.retention import Retention
from whowrote_training.retention import network
from whowrote_training.retention.base import BASE, load_base
from whowrote_training.retention.examples import read_pairs

PEOPLE = ["doctor", "farmer", "pilot", "judge", "nurse", "baker", "driver"]
CASES = [
    (f"The {a} called the {b}.", f"The {b} was called by the {a}.", f"The {b} called the {a}.")
    for a in PEOPLE
    for b in PEOPLE
    if a != b
]


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def test_a_few_steps_give_a_model_that_loads_and_matches_its_network(tmp_path, run):
    pairs = [
        {"source_text": case[0], "target_text": case[at], "is_paraphrase": at == 1, "split": split}
        for split, cases in [("train", CASES[:30]), ("dev", CASES[30:36])]
        for case in cases
        for at in (1, 2)
    ]
    rewrites = [{"source": source, "good": [good], "wrong": [bad]} for source, good, bad in CASES]
    done = run(
        "retention", "--pairs", write(tmp_path / "roles.jsonl", pairs),
        "--rewrites", write(tmp_path / "rewrites.jsonl", rewrites),
        "--out", tmp_path / "model", "--work", tmp_path / "work", "--count", 150,
    )  # fmt: skip
    assert done.returncode == 0, done.stderr
    assert "| roles, dev | 12 |" in done.stdout
    assert "`rewrites_wrong`" in (tmp_path / "model" / "README.md").read_text()
    assert json.loads((tmp_path / "model" / "figures.json").read_bytes())["roles, dev"]["auc"] > 0.9

    records = json.loads((tmp_path / "model" / "reference.json").read_bytes())
    found = Retention(tmp_path / "model").score([each["pair"] for each in records])
    assert found == pytest.approx([each["score"] for each in records], abs=0.03)


@torch.no_grad()
def test_unrounded_and_untrained_the_network_is_the_base_model(monkeypatch):
    monkeypatch.setattr(network, "_four_bits", lambda weight: weight)
    ours, tokenizer = load_base()
    pairs = [CASES[0][:2], CASES[0][::2], ("It is late.", "It is not late.")]
    rows = [torch.tensor(model_input(*(read_tokens(tokenizer, t) for t in p))).T for p in pairs]
    found = ours(*torch.nn.utils.rnn.pad_sequence(rows, batch_first=True).unbind(-1))

    base = AutoModelForSequenceClassification.from_pretrained(BASE)
    base.classifier.bias.zero_()
    inputs = AutoTokenizer.from_pretrained(BASE)(pairs, padding=True, return_tensors="pt")
    expected = base(**inputs).logits @ torch.tensor([-0.15, 0.3, -0.15])
    assert np.allclose(found, expected, atol=0.02)


def test_a_file_without_train_lends_from_dev_and_never_from_test(tmp_path):
    rows = [
        {"source_text": f"{split} {n}", "target_text": "b", "is_paraphrase": True, "split": split}
        for split in ("dev", "test")
        for n in range(100)
    ]
    splits = read_pairs([write(tmp_path / "paws.jsonl", rows)])
    assert {each.first.split()[0] for each in splits["train"]["paws"]} == {"dev"}
    assert 0 < len(splits["dev"]["paws"]) < 25
    assert len(splits["test"]["paws"]) == 100
