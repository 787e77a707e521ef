import json
import random
import subprocess
import time

import numpy as np
import pytest
import torch
from tokenizers import Tokenizer

import whowrote
from whowrote.detect.folder import SHIPPED, TOKENIZER, load_settings
from whowrote.detect.tokens import Tokens, tokenize
from whowrote_training.detector.corpus import Post
from whowrote_training.detector.crops import Crops
from whowrote_training.detector.encoder import load_encoder
from whowrote_training.detector.era import RECENT, undate
from whowrote_training.detector.restore import restore_encoder


@pytest.fixture(scope="module")
def trained(tmp_path_factory, write_rows, command, run):
    """One layer of a real encoder: killed after its first checkpoint, then resumed."""
    home = tmp_path_factory.mktemp("recipe")
    arguments = [
        "detector", "--train", write_rows(home / "train.jsonl", 600, 600),
        "--dev", write_rows(home / "dev.jsonl", 1800, 100), "--out", home / "model",
        "--work", home / "work", "--base", "sentence-transformers/all-MiniLM-L6-v2",
        "--layers", "1", "--steps", "75", "--crops", "6000",
    ]  # fmt: skip
    with subprocess.Popen([command, *arguments], stderr=subprocess.DEVNULL) as first:
        while not (home / "work" / "checkpoint.pt").exists():
            assert first.poll() is None
            time.sleep(0.05)
        first.kill()
    return home, arguments, run(*arguments)


def test_an_interrupted_run_resumes_to_a_model_that_works(trained, write_rows, run):
    home, _, resumed = trained
    assert resumed.returncode == 0, resumed.stderr
    assert "50/75" in resumed.stderr
    assert " 0/75" not in resumed.stderr
    assert whowrote.Detector(home / "model").name in resumed.stdout
    assert "all-MiniLM-L6-v2" in (home / "model" / "README.md").read_text()

    held = write_rows(home / "held.jsonl", 200, 200)
    report = json.loads(run("evaluate", held, "--model", home / "model", "--json").stdout)
    figures = report["splits"]["held"]["All"]
    assert figures["auroc"] > 0.95
    assert figures["false_flags"]["balanced"]["rate"] < 0.03 < figures["caught"]["balanced"]["rate"]


def test_a_run_with_other_settings_does_not_take_over_the_checkpoint(trained, run):
    refused = run(*trained[1], "--seed", "1")
    assert refused.returncode == 1
    assert "other settings (seed)" in refused.stderr


def test_training_can_go_on_from_the_shipped_weights():
    model = load_encoder("ibm-granite/granite-embedding-small-english-r2", 6).eval()
    restore_encoder(model, SHIPPED)
    reader = whowrote.Detector().reader
    ids = tokenize(reader.tokenizer, ["Great question! Here are a few key things to consider."]).ids
    first, last = load_settings(SHIPPED).marks
    logits = model(input_ids=torch.tensor([[first, *ids, last]])).logits[0, 1:-1, 0]
    assert logits.tolist() == pytest.approx(reader.encoder.logits([ids])[0].tolist(), abs=0.7)


def test_weights_of_another_shape_are_refused():
    with pytest.raises(whowrote.SetupError, match="--base and --layers"):
        restore_encoder(load_encoder("sentence-transformers/all-MiniLM-L6-v2", 1), SHIPPED)


def test_too_little_dev_is_refused_before_any_training(tmp_path, write_rows, run):
    rows = write_rows(tmp_path / "rows.jsonl", 20, 20)
    refused = run("detector", "--train", rows, "--dev", rows, "--out", "model", cwd=tmp_path)
    assert "need at least 1,500 human rows" in refused.stderr
    assert list(tmp_path.iterdir()) == [rows]


def test_crop_length_does_not_give_away_the_label():
    def post(size, ai):
        return Post(Tokens(np.ones(size, np.int32), np.arange(0, size + 1, 10)), ai, "s", "g", 1)

    posts = [post(50, False)] * 90 + [post(400, False)] * 10 + [post(400, True)] * 100
    crops, rng = Crops(posts, Tokenizer.from_file(str(SHIPPED / TOKENIZER))), random.Random(0)
    human, ai = (
        np.mean([len(crops.plain(label, crops.length(rng), rng)) for _ in range(4000)])
        for label in (False, True)
    )
    assert human == pytest.approx(ai, rel=0.06)


def test_recent_words_are_taken_out_of_training_text():
    text = undate("In 2025 the AI agents asked ChatGPT; she said no.", random.Random(0))
    assert not RECENT.search(text)
    assert text.endswith("; she said no.")
