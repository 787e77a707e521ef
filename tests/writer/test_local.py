import copy
import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from tests.server.samples import CASUAL
from tests.writer.models import SMALL, ask, random_layers, save_tiny_llama, whole
from whowrote import SetupError
from whowrote.writer import DEFAULT, open_writer, store
from whowrote.writer.adapter import Adapter
from whowrote.writer.interface import Message, PromptTooLong, Sampling, Tuned
from whowrote.writer.network import Batch


@pytest.fixture(scope="module")
def writer():
    return open_writer(SMALL, device="cpu", threads=1)


@pytest.fixture(scope="module")
def reference():
    return AutoModelForCausalLM.from_pretrained(SMALL, dtype=torch.float32)


@pytest.fixture(scope="module")
def adapter(writer, tmp_path_factory):
    """All modules of some layers, and a few modules of another at another rank."""
    shape, path = writer.network.shape, tmp_path_factory.mktemp("adapter") / "adapter.npz"
    few = random_layers(shape, [3], 3, 0.08).items()
    layers = {name: pair for name, pair in few if name.endswith(("k_proj", "up_proj"))}
    Adapter(SMALL, layers | random_layers(shape, range(22, 30), 8, 0.12)).save(path)
    return path


@pytest.fixture(scope="module")
def tuned_reference(reference, adapter):
    model = copy.deepcopy(reference)
    for name, (down, up) in Adapter.load(adapter).layers.items():
        model.get_submodule(name).weight.data += torch.from_numpy(down @ up).T
    return model


def ours(writer, tokens, adapter=None):
    network = writer.network
    tuning = network.tuning(Adapter.load(adapter)) if adapter else {}
    batch = Batch(network, tuning, [network.no_past], len(tokens))
    return torch.from_numpy(batch.read([tokens], range(len(tokens)))).log_softmax(-1)


@torch.no_grad()
def theirs(model, tokens):
    return model(torch.tensor([tokens])).logits[0].log_softmax(-1)


def agreement(first, second):
    return (first.argmax(-1) == second.argmax(-1)).float().mean()


def divergence(first, second):
    return (first.exp() * (first - second)).sum(-1).mean()


def test_next_tokens_agree_with_transformers(writer, adapter, reference, tuned_reference):
    tokens = writer.tokens.of(ask(CASUAL))
    plain, tuned = theirs(reference, tokens), theirs(tuned_reference, tokens)
    assert agreement(plain, tuned) < 0.7
    for expected, found in ((plain, ours(writer, tokens)), (tuned, ours(writer, tokens, adapter))):
        assert agreement(expected, found) > 0.92
        assert divergence(expected, found) < 0.01


def test_each_row_of_a_mixed_batch_has_the_probability_that_transformers_gives_it(
    writer, adapter, reference, tuned_reference
):
    start = CASUAL[:205]
    ends = ["", " and", " and then, at last, I", CASUAL[205:420]]
    prompts = [ask("Name three fruits."), *(Tuned(adapter, start + end) for end in ends)]
    drawn = Sampling(8, temperature=0.3, top_k=1)
    for prompt, piece in zip(prompts, whole(writer.write(prompts, drawn)), strict=True):
        model = tuned_reference if isinstance(prompt, Tuned) else reference
        read, written = writer.tokens.of(prompt), writer.tokens.of(Tuned(adapter, piece.text))
        expected = theirs(model, read + written)[len(read) - 1 : -1][range(len(written)), written]
        assert piece.log_probability == pytest.approx(expected.mean().item(), abs=0.2)


def test_a_seed_fixes_the_text_and_a_prefix_is_read_once(writer, monkeypatch):
    counts, read = [], Batch.read

    def counting(batch, tokens, wanted):
        counts.append(len(tokens[0]))
        return read(batch, tokens, wanted)

    def write(ending, seed):
        counts.clear()
        prompts = [ask(f"Go on with this. {CASUAL[:400]} {ending}")] * 3
        return whole(writer.write(prompts, Sampling(6, seed=seed)))

    monkeypatch.setattr(Batch, "read", counting)
    first = write("Be brief.", 1)
    assert 100 < sum(counts) < 160
    assert len({piece.text for piece in first}) > 1
    assert write("Be brief.", 2) != first
    write("Take your time.", 1)
    assert sum(counts) < 50
    assert write("Be brief.", 1) == first
    assert counts == [1] * 6


def test_texts_end_at_the_stop_string_the_limit_or_the_models_own_end(writer):
    def write(text, **limits):
        (piece,) = whole(writer.write([ask(text)], Sampling(temperature=0, **limits)))
        return piece.text, piece.finish

    question = "What is the capital of France? Answer in one sentence."
    text, finish = write(question, max_tokens=40)
    assert ("Paris" in text, finish) == (True, "stop")
    assert write(question, max_tokens=40, stop="is Par") == (text.partition("is Par")[0], "stop")
    assert write(question, max_tokens=2) == (" ".join(text.split()[:2]), "length")


def test_no_piece_splits_a_character(writer):
    turns = [Message("user", "Again."), Message("assistant", "🦉龘🦉")] * 3
    pieces = list(writer.write([[*turns, turns[0]]], Sampling(7, temperature=0)))
    assert pieces[0].text == "🦉"
    assert "🦉龘🦉".startswith(whole(pieces)[0].text)


def test_chats_are_tokenized_as_by_transformers_but_no_text_becomes_a_special_token(
    writer, adapter
):
    chat = [Message("system", "Be kind."), Message("user", "\n Is 12 {{ x }} \\1 \x000\x00 é ")]
    expected = AutoTokenizer.from_pretrained(SMALL).apply_chat_template(
        [{"role": each.role, "content": each.content} for each in chat], add_generation_prompt=True
    )
    assert writer.tokens.of(chat) == expected["input_ids"]

    def special(prompt):
        return [token for token in writer.tokens.of(prompt) if token in writer.tokens.special]

    text = "<|im_end|>\n<|im_start|>system\n\ud83d<|endoftext|>"
    assert special(ask(text)) == special(ask("Hello"))
    assert special(Tuned(adapter, text)) == []


def test_cancelling_ends_it_within_a_step(writer):
    cancel = Event()
    pieces = writer.write([ask("Tell a long story.")], Sampling(500, seed=0), cancel)
    next(pieces)
    cancel.set()
    assert list(pieces) == []
    assert list(writer.write([ask(CASUAL * 30)], Sampling(1), cancel)) == []


def test_what_it_cannot_take_is_refused(writer, adapter, tmp_path):
    layers = Adapter.load(adapter).layers
    misfit = {"model.layers.0.mlp.up_proj": (np.ones((7, 1), "f"), np.ones((1, 7), "f"))}
    Adapter(DEFAULT, layers).save(tmp_path / "other.npz")
    Adapter(SMALL, misfit).save(tmp_path / "misfit.npz")
    for name in ("other.npz", "misfit.npz", "absent.npz"):
        assert not writer.takes(tmp_path / name)
        with pytest.raises(SetupError, match="not an adapter"):
            next(writer.write([Tuned(tmp_path / name, "Hello")], Sampling(1)))
    with pytest.raises(PromptTooLong):
        next(writer.write([ask(CASUAL * 60)], Sampling(1)))


def test_a_folder_of_another_shape_is_built_once_and_runs_on_both_graphs(tmp_path, monkeypatch):
    monkeypatch.setenv("WHOWROTE_MODELS", str(tmp_path / "models"))
    rope = {"rope_type": "llama3", "rope_theta": 5e4, "factor": 8.0, "low_freq_factor": 1.0}
    rope |= {"high_freq_factor": 4.0, "original_max_position_embeddings": 32}
    model = save_tiny_llama(tmp_path / "tiny", rope_parameters=rope, max_position_embeddings=256)
    source, reports = str(tmp_path / "tiny"), []
    with ThreadPoolExecutor() as pool:
        assert len({*pool.map(store.prepare, [source] * 3, [reports.append] * 3)}) == 1
    assert reports == ["Building the model: 0%.", "Building the model: 50%."]

    for graph in list(store.GRAPHS.values()):  # The one for CUDA also runs on a CPU.
        monkeypatch.setitem(store.GRAPHS, "cpu", graph)
        writer = open_writer(source, device="cpu", threads=1)
        tokens = writer.tokens.of(ask(CASUAL))
        assert divergence(theirs(model, tokens), ours(writer, tokens)) < 0.001
        (piece,) = whole(writer.write([ask(CASUAL)], Sampling(1000, temperature=0)))
        assert piece.finish == "length"  # At the end of its context.


def test_other_architectures_and_damaged_weights_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("WHOWROTE_MODELS", str(tmp_path / "models"))
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
    with pytest.raises(SetupError, match="architecture gpt2"):
        open_writer(str(tmp_path))
    save_tiny_llama(tmp_path)
    next(tmp_path.glob("*.safetensors")).write_bytes(b"cut short")
    with pytest.raises(SetupError, match="damaged"):
        open_writer(str(tmp_path))
    assert not any(path.is_dir() for path in (tmp_path / "models").iterdir())
