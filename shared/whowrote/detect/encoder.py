"""Runs the transformer encoder on ONNX Runtime: a logit for each token of each window."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from whowrote.detect.result import Device
from whowrote.detect.tokens import Ids
from whowrote.errors import SetupError

Logits = NDArray[np.float32]

INT8_GRAPH, FP16_GRAPH, WEIGHTS = "encoder-int8.onnx", "encoder-fp16.onnx", "encoder.weights"
CPU, CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
GPU_BATCH_TOKENS = 16_384


def open_session(graph: Path, provider: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, providers=[provider])


def usable_cores() -> int | None:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()


def cuda_session(graph: Path, device: Device) -> onnxruntime.InferenceSession | None:
    """A session on the GPU, or None where `device` leaves the work to the CPU."""
    if device != "cpu" and CUDA in onnxruntime.get_available_providers():
        onnxruntime.preload_dlls()
        session = open_session(graph, CUDA)
        # CUDA is listed even when its libraries cannot load; only the session knows.
        if session.get_providers()[0] == CUDA:
            return session
    if device == "cuda":
        raise SetupError(
            "The device is cuda, but ONNX Runtime cannot use CUDA here. It needs an NVIDIA driver"
            " and onnxruntime-gpu in place of onnxruntime (`make run GPU=1`). Or use --device cpu."
        )
    return None


def choose_session(folder: Path, device: Device) -> tuple[onnxruntime.InferenceSession, int]:
    """The session for `device`, and the most tokens that it should take in one batch."""
    if session := cuda_session(folder / FP16_GRAPH, device):
        return session, GPU_BATCH_TOKENS
    # int8 activations are scaled over a whole batch, so each window runs alone and its score
    # cannot depend on others. A CPU gains nothing from batches of windows this long anyway.
    return open_session(folder / INT8_GRAPH, CPU), 0


class Encoder:
    def __init__(
        self,
        session: onnxruntime.InferenceSession,
        batch_tokens: int,
        marks: tuple[int, int],
        threads: int | None = None,
    ) -> None:
        self._session, self._batch_tokens, self._marks = session, batch_tokens, marks
        self.provider: str = session.get_providers()[0]
        workers = 1 if batch_tokens else threads or usable_cores()
        self._pool = ThreadPoolExecutor(workers, "whowrote")

    def _batches(self, windows: Sequence[Ids]) -> Iterator[list[int]]:
        """Indices of windows of like length, longest first, under the token budget."""
        order = sorted(range(len(windows)), key=lambda index: -len(windows[index]))
        start = 0
        while start < len(order):
            size = max(1, self._batch_tokens // (len(windows[order[start]]) + 2))
            yield order[start : start + size]
            start += size

    def _run(self, batch: list[Ids]) -> list[Logits]:
        ids = np.zeros((len(batch), len(batch[0]) + 2), np.int64)
        mask = np.zeros_like(ids)
        for row, window in enumerate(batch):
            ids[row, 1 : len(window) + 1] = window
            ids[row, 0], ids[row, len(window) + 1] = self._marks
            mask[row, : len(window) + 2] = 1
        (logits,) = self._session.run(None, {"input_ids": ids, "attention_mask": mask})
        return [logits[row, 1 : len(window) + 1] for row, window in enumerate(batch)]

    def logits(self, windows: Sequence[Ids]) -> list[Logits]:
        batches = list(self._batches(windows))
        done = self._pool.map(self._run, ([windows[index] for index in each] for each in batches))
        found: dict[int, Logits] = {}
        for batch, results in zip(batches, done, strict=True):
            found.update(zip(batch, results, strict=True))
        return [found[index] for index in range(len(windows))]
