import json
import random

import numpy as np
import pytest
from sklearn.metrics import f1_score
from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

from whowrote import SetupError
from whowrote.translation.judge import Judge
from whowrote.translation.result import Item
from whowrote_training.translation.documents import runs_of
from whowrote_training.translation.examples import Example, assign_folds
from whowrote_training.translation.figures import macro_f1
from whowrote_training.translation.recipe import Plan, train_translation

# Model-written: the source's word, the literal one, and a freer one.
NOUNS = [
    ("Hund", "狗", "dog", "hound"), ("Haus", "房", "house", "home"), ("Auto", "车", "car", "motor"),
    ("Kind", "孩", "child", "kid"), ("Arzt", "医", "doctor", "medic"), ("Weg", "路", "way", "path"),
]  # fmt: skip


def rows(older, count):
    draw = random.Random(older)
    for number in range(count):
        a, b, c = draw.sample(NOUNS, 3)
        shared = {
            "source_text": f"{a[1]}看{b[1]}和{c[1]}。" if older else f"{a[0]} sah {b[0]}, {c[0]}.",
            "reference": f"The {a[3]} noticed the {b[2]} and the {c[3]}.",
            "lang_pair": "zh-en" if older else "de-en",
            "group": f"{older}.{number // 10}",
            "split": "test" if number >= count - 10 else "train",
        }
        literal = f"{a[2]} see of {b[2]} {c[2]}" if older else f"The {a[2]} saw the {b[2]}, {c[2]}."
        yield shared | {"label": "M", "candidate": literal}
        yield shared | {"label": "H", "candidate": f"A {b[3]} and {c[3]} caught the {a[3]}'s eye."}


def write(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return [path]


def test_the_recipe_makes_a_model_that_judges_and_a_card_that_compares(tmp_path):
    base = tmp_path / "t5"
    AutoTokenizer.from_pretrained("google-t5/t5-small").save_pretrained(base)
    small = T5Config(d_model=16, d_ff=16, d_kv=8, num_heads=2, num_layers=2)
    small.decoder_start_token_id = 0
    T5ForConditionalGeneration(small).save_pretrained(base)
    modern = write(tmp_path / "new.jsonl", rows(False, 60))
    older = write(tmp_path / "old.jsonl", rows(True, 60))
    pair = {"source_text": "The dog saw it.", "target_text": "It caught the hound's eye."}
    posts = [{"text": "The dog and the child saw the house.", "label": "human"}] * 5
    data = write(tmp_path / "pairs.jsonl", [pair]), write(tmp_path / "posts.jsonl", posts)

    plan = Plan(modern, older, *data, str(base), t5_steps=2, t5_rows=10, test=True, seed=0)
    train_translation(plan, tmp_path / "model", tmp_path / "work")
    card = (tmp_path / "model" / "README.md").read_text()
    assert "| Data | Rows | T5 | T5 with features | SVM | BLEU alone |" in card
    assert "| `new`, de-en | 100 | 1.000" in card
    assert "| `old`, zh-en | 20 | 1.000" in card
    assert "de-en 100%, zh-en 0%" in card

    texts = ["The car saw the way, child.", "A path and kid caught the motor's eye."]
    items = [Item(candidate=text, source="Auto sah Weg, Kind.") for text in texts]
    results = Judge(tmp_path / "model").judge(items).results
    assert [each.label for each in results] == ["M", "H"]
    assert results[0].inputs == ["candidate", "source"]

    write(modern[0], rows(False, 30))
    with pytest.raises(SetupError, match="5 groups"):
        train_translation(plan, tmp_path / "model", tmp_path / "work")


def test_groups_stay_whole_in_folds_and_runs_and_f1_is_the_usual_one():
    examples = [Example(**row) for row in rows(False, 130)]
    folds = assign_folds(examples)
    assert set(folds) == set(range(5))
    assert len({(each.group, fold) for each, fold in zip(examples, folds, strict=True)}) == 13
    runs = runs_of(examples, 10)
    assert len(runs) == 26
    assert all(len({(examples[i].group, examples[i].label) for i in run}) == 1 for run in runs)

    machine = np.array([each.label == "M" for each in examples])
    logits = machine + np.random.default_rng(0).normal(size=len(examples))
    expected = f1_score(machine, logits > 0, average="macro")
    assert macro_f1(examples, logits).startswith(f"{expected:.3f} (")
