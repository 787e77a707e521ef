import json
import random

import pytest
import torch
from transformers import AutoModelForCausalLM

from tests.writer.models import save_tiny_llama
from whowrote.paraphrase.codebook import Codebook
from whowrote.paraphrase.paraphraser import ADAPTER
from whowrote.paraphrase.suits import load_suits, uniform
from whowrote.writer.local import LocalWriter
from whowrote_training.adapters import export_adapter, load_with_adapter
from whowrote_training.paraphrase import generator
from whowrote_training.paraphrase.adversary import Matrix, policy_loss
from whowrote_training.paraphrase.recipe import Plan, train_paraphraser
from whowrote_training.paraphrase.rewrites import Rewritten, post_digest, read_rewrites
from whowrote_training.quantizer.recipe import train_quantizer

SOURCE = "The city closed the bridge because it was unsafe."
GOOD = ["Since it was not safe, the bridge got shut by the city.", "Danger made the city shut it."]


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("base") / "tiny-llama"
    save_tiny_llama(folder)
    return str(folder)


def test_a_quantizer_is_trained_and_loads(tmp_path, mirrors):
    rows = tmp_path / "rows.jsonl"
    lines = (json.dumps({"text": text, "label": "human"}) + "\n" for text in mirrors[:420])
    rows.write_text("".join(lines))
    said = train_quantizer([rows], [rows], tmp_path / "out", 400, 60, 0)
    assert float(said.split()[-1]) > 0.3
    assert len({code.name for code in Codebook.load(tmp_path / "out").codes}) >= 16
    assert (tmp_path / "out" / "clusters.png").read_bytes().startswith(b"\x89PNG")


def test_rewrites_can_point_into_posts(tmp_path):
    post = f"Well. {SOURCE}"
    (tmp_path / "posts.jsonl").write_text(json.dumps({"text": post, "label": "human"}))
    sources = [[post_digest(post), 6, len(post)], ["absent", 0, 1], "Given here."]
    lines = "\n".join(json.dumps({"source": source, "good": GOOD}) for source in sources)
    (tmp_path / "rewrites.jsonl").write_text(lines)
    rows = read_rewrites([tmp_path / "rewrites.jsonl"], [tmp_path / "posts.jsonl"])
    assert [row.source for row in rows] == [SOURCE, "Given here."]


def test_rewrites_that_share_a_sentence_do_not_see_each_other(base):
    model = AutoModelForCausalLM.from_pretrained(base, attn_implementation="eager")
    rows = [Rewritten(SOURCE, good, []) for good in (GOOD, GOOD[:1], GOOD[1:])]
    together, *apart = generator._examples(rows, Codebook.load(), base)
    assert max(together.branches) == 2
    losses = [generator._loss(model, batch).item() for batch in ([together], apart)]
    assert losses[0] == pytest.approx(losses[1], abs=1e-4)


def test_an_exported_adapter_is_the_change_that_was_trained(base):
    model = load_with_adapter(base, 1, 4)
    layer = model.model.layers[1].mlp.up_proj
    torch.nn.init.normal_(layer.lora_B["default"].weight)
    layers = export_adapter(model, base).layers
    down, up = layers["model.layers.1.mlp.up_proj"]
    assert len(layers) == 7
    assert down @ up == pytest.approx(layer.get_delta_weight("default").T.detach(), abs=1e-5)


def test_the_matrix_starts_uniform_follows_the_reward_and_does_not_run_away():
    codes, rng = Codebook.load().codes, random.Random(0)
    matrix = Matrix(codes)
    assert matrix.chances() == pytest.approx(uniform(codes))
    best = int(uniform(codes)[0].argmax())
    optimizer = torch.optim.SGD(matrix.parameters(), 1.0)
    for _ in range(1500):
        asked = rng.choices(range(len(codes)), matrix.chances()[0], k=6)
        policy_loss(matrix()[0], asked, [0.5 + 0.18 * (code == best) for code in asked]).backward()
        optimizer.step()
        optimizer.zero_grad()
    assert 0.35 < matrix.chances()[0, best] < 0.7  # e³ / (e³ + 17) is 0.54.


def test_a_paraphraser_is_trained_and_the_writer_takes_it(tmp_path, base, monkeypatch):
    monkeypatch.setenv("WHOWROTE_MODELS", str(tmp_path / "models"))
    posts, rewrites = tmp_path / "posts.jsonl", tmp_path / "rewrites.jsonl"
    texts = [SOURCE, *GOOD]
    posts.write_text("\n".join(json.dumps({"text": text, "label": "human"}) for text in texts))
    rewrites.write_text(json.dumps({"source": SOURCE, "good": GOOD}))
    out, plan = tmp_path / "out", Plan(base, layers=2, epochs=3, steps=2, sentences=2, seed=0)
    train_paraphraser([rewrites], [posts], [posts], None, out, tmp_path / "work", plan)
    assert LocalWriter(base).takes(out / ADAPTER)
    assert load_suits(out, Codebook.load().codes).sum(axis=1) == pytest.approx(1, abs=1e-3)
    assert "| Sentences that get a rewrite | 0" in (out / "README.md").read_text()
