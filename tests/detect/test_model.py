import json
import shutil

import numpy as np
import onnxruntime
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import whowrote
from whowrote.detect.encoder import CPU, CUDA, FP16_GRAPH, Encoder, open_session
from whowrote.detect.tokens import WINDOW, Tokens, split_windows, tokenize


@pytest.fixture
def reference(detector):
    records = json.loads((detector.folder / "reference.json").read_bytes())
    windows = [tokenize(detector.reader.tokenizer, [each["text"]]).ids for each in records]
    return windows, [each["mean_logit"] for each in records]


def test_int8_stays_near_the_stored_full_precision_logits(detector, reference):
    windows, expected = reference
    found = [logits.mean() for logits in detector.reader.encoder.logits(windows)]
    # Rounding gives a spread of 0.17 on posts, more on texts this short. Saturation gives several.
    assert found == pytest.approx(expected, abs=0.75)


def test_the_gpu_graph_does_too_in_a_padded_batch(detector, reference):
    windows, expected = reference
    session = open_session(detector.folder / FP16_GRAPH, CPU)
    encoder = Encoder(session, 4096, detector.settings.marks)
    batched = [logits.mean() for logits in encoder.logits(windows)]
    assert batched == pytest.approx(expected, abs=0.5)
    assert batched == pytest.approx([encoder.logits([w])[0].mean() for w in windows], abs=0.02)


@pytest.mark.skipif(CUDA in onnxruntime.get_available_providers(), reason="CUDA may be there")
def test_cuda_without_cuda_is_a_clear_error():
    with pytest.raises(whowrote.SetupError, match="onnxruntime-gpu"):
        whowrote.Detector(device="cuda")


def test_a_broken_folder_is_named(detector, tmp_path):
    with pytest.raises(whowrote.SetupError, match=r"no detector\.json"):
        whowrote.Detector(tmp_path)
    shutil.copytree(detector.folder, tmp_path, dirs_exist_ok=True)
    (tmp_path / "ngrams.npz").write_bytes(b"cut")
    with pytest.raises(whowrote.SetupError, match="does not load"):
        whowrote.Detector(tmp_path)
    (tmp_path / "detector.json").write_text('{"format": 2}')
    with pytest.raises(whowrote.SetupError, match="format"):
        whowrote.Detector(tmp_path)


def test_the_shipped_model_is_within_its_size_budget(detector):
    assert sum(path.stat().st_size for path in detector.folder.iterdir()) < 50e6


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 700), max_size=30))
def test_windows_cover_every_token_once(sentence_sizes):
    bounds = np.cumsum([0, *sentence_sizes])
    windows = split_windows(Tokens(np.zeros(bounds[-1], np.int32), bounds))
    assert [at for start, end in windows for at in range(start, end)] == list(range(bounds[-1]))
    assert all(min(bounds[-1], 64) <= end - start <= WINDOW for start, end in windows)
