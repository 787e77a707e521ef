"""The story and paper recipes, for a few steps on tiny bases."""

import json
from pathlib import Path

import pytest
import torch
from transformers import AutoTokenizer, GPT2Config, GPT2LMHeadModel

from tests.writer.models import SMALL, save_tiny_llama
from whowrote.story.storyteller import ADAPTER
from whowrote.writer.adapter import Adapter
from whowrote.writer.local import LocalWriter
from whowrote_training import likelihood
from whowrote_training.adapters import adapter_weights, load_base
from whowrote_training.papers import recipe as papers
from whowrote_training.papers.corpus import read_studies
from whowrote_training.papers.hierarchy import Hierarchy
from whowrote_training.story import recipe as stories
from whowrote_training.story.fit import cued
from whowrote_training.story.posts import Told, read_posts, read_written, story_of
from whowrote_training.story.trials import Trials

WRITTEN = Path(__file__).parents[2] / "training"


@pytest.fixture(scope="module", params=["llama", "gpt2"])
def base(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("base") / f"tiny-{request.param}"
    if request.param == "llama":
        save_tiny_llama(folder)
    else:
        config = GPT2Config(vocab_size=49152, n_embd=32, n_layer=2, n_head=2)
        GPT2LMHeadModel(config).save_pretrained(folder)
        AutoTokenizer.from_pretrained(SMALL).save_pretrained(folder)
    return str(folder)


@pytest.fixture(autouse=True)
def models_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("WHOWROTE_MODELS", str(tmp_path / "models"))


def write_posts(path, changes):
    told = read_written([WRITTEN / "stories"])
    rows = (a.model_dump() | {"score": 9} | b for a, b in zip(told, changes, strict=False))
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.mark.parametrize(
    "text",
    [
        "I left. She wept.\n\n**EDIT:** fine, YTA.\n\nThanks.",
        "Update at the end!\nI left. She wept.\n\nFinal update - we spoke.",
        "I left. *She* wept. Edit 2: typo\n\nTL;DR: I left",
    ],
)
def test_notes_are_left_out_of_a_story(text):
    assert story_of(text) == "I left. She wept."


def test_posts_are_filtered_and_balanced(tmp_path):
    unusable = [{"score": 5}, {"verdict": "ESH"}, {"text": "Too short."}, {"title": "Our sex life"}]
    kept = [{"split": split} for split in ("train", "dev", "test") for _ in range(2)]
    extra = [{"split": "train", "verdict": "nta"}] * 3
    changes = [*kept, *(each | {"split": "train"} for each in unusable * 2), *extra]
    posts = write_posts(tmp_path / "posts.jsonl", changes)
    splits = read_posts([posts], likelihood.Encoder(SMALL), 0)
    assert [[post.verdict for post in each] for each in splits.values()] == [["YTA", "NTA"]] * 3


def test_cues_come_before_their_sentences_and_are_not_learnt():
    post = Told(
        title="A cake", text="I baked. I ate the cake.\n\nShe wept. Was I bad?", verdict="YTA"
    )
    parts = cued(post, ["owl", "cake"])
    assert parts[0][0].startswith("Phrases: cake; owl\n")
    assert "".join(text for text, learnt in parts if learnt) == f" {post.text}"
    assert "".join(text for text, _ in parts[1:]) == (
        " I baked. <I act selfishly> <use: cake> I ate the cake."
        " <I hurt them, and make excuses>\n\nShe wept. <ending> Was I bad?"
    )


def test_a_handed_cache_gives_the_loss_of_the_joined_text_each_time(base):
    model = load_base(base).float()
    first, second = (likelihood.Example(ids, [False, True, True]) for ids in ([5, 6, 7], [8, 9, 4]))
    joined = likelihood.Example(first.ids + second.ids, [False] * 3 + second.learnt)
    past = likelihood.read(model, first)
    losses = [likelihood.surprise(model, second, past).item() for _ in range(2)]
    assert losses == pytest.approx([likelihood.surprise(model, joined).item()] * 2, rel=1e-4)


def test_the_abstract_model_is_frozen_while_sections_train(base, tmp_path):
    studies = list(read_studies([WRITTEN / "papers"]))[:2]
    hierarchy = Hierarchy(base, 2, studies)
    hierarchy.fit_abstracts(studies, 0, tmp_path / "abstracts.pt")
    before = [each.clone() for each in adapter_weights(hierarchy.model, "abstract")]
    hierarchy.fit_sections(0, tmp_path / "sections.pt")
    assert set(hierarchy.writers.values()) == {"introduction"}  # Too little data for the others.
    assert all(map(torch.equal, before, adapter_weights(hierarchy.model, "abstract")))
    assert not all(map(torch.equal, before, adapter_weights(hierarchy.model, "introduction")))


def test_a_story_adapter_is_trained_measured_and_loaded(base, tmp_path):
    splits = [{"split": split} for split in ("train", "train", "dev", "test") for _ in range(2)]
    posts, out = write_posts(tmp_path / "posts.jsonl", splits), tmp_path / "out"
    plan = stories.Plan(base, 1, 4, 2, "dev", Trials(base, 2, 2, 0))
    stories.train_story([posts], [], out, tmp_path / "work", plan)
    card = (out / "README.md").read_text()
    assert "| KeyBERT |" in card and "| Prompt ranking, from the title alone |" in card
    assert any(up.any() for _, up in Adapter.load(out / ADAPTER).layers.values())
    assert "gpt2" in base or LocalWriter(base).takes(out / ADAPTER)


def test_paper_adapters_are_trained_measured_and_loaded(base, tmp_path):
    out, plan = tmp_path / "out", papers.Plan(base, 1, 2, 2, "dev", base, 2, 0)
    papers.train_papers([WRITTEN / "papers"], [], out, tmp_path / "work", plan)
    assert "| Plain concatenation |" in (out / "README.md").read_text()
    assert sorted(path.stem for path in out.glob("*.npz")) == ["abstract", "introduction"]
    assert "gpt2" in base or LocalWriter(base).takes(out / "introduction.npz")
