"""Runs a built graph on ONNX Runtime, for a batch of texts and their key-value caches."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnxruntime import OrtValue

from whowrote.detect.encoder import CPU, CUDA, cuda_session, usable_cores
from whowrote.detect.result import Device
from whowrote.errors import SetupError
from whowrote.writer.adapter import Adapter
from whowrote.writer.shape import PRODUCTS, Shape
from whowrote.writer.store import CONFIG, GRAPHS

Past = NDArray[Any]
"""One text's key-value cache: (2 x layers, key heads, tokens, head width)."""
Tuning = dict[str, OrtValue]
"""An adapter, as the graph's inputs."""

MOST_THREADS = 8  # Unless more are asked for. Writing is bound by the speed of memory.


def _cpu_session(graph: Path, threads: int | None) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or min(usable_cores() or 1, MOST_THREADS)
    options.log_severity_level = 3
    # Threads spin between a step's hundreds of small operations, and sleep once it is over.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(graph, options, providers=[CPU])


class Network:
    def __init__(self, folder: Path, device: Device, threads: int | None) -> None:
        self.shape = shape = Shape.read(folder / CONFIG, str(folder))
        on_gpu, on_cpu = (folder / GRAPHS[each][0] for each in ("cuda", "cpu"))
        try:
            self.session = cuda_session(on_gpu, device) or _cpu_session(on_cpu, threads)
        except SetupError:
            raise
        except Exception as error:  # The runtime's errors share no other base.
            raise SetupError(
                f"The model in {folder} does not load. Delete that folder to have it built again."
                f" ({error})"
            ) from error
        self.provider: str = self.session.get_providers()[0]
        self.device = "cuda" if self.provider == CUDA else "cpu"
        sides = (2 * shape.layers, shape.key_heads, 0, shape.head_width)
        self.no_past: Past = np.zeros(sides, GRAPHS[self.device][1])

    def place(self, array: NDArray[Any]) -> OrtValue:
        return OrtValue.ortvalue_from_numpy(array, self.device)

    def tuning(self, adapter: Adapter) -> Tuning | None:
        """None if the adapter does not fit this model."""
        left, tuning = dict(adapter.layers), {}
        for layer in range(self.shape.layers):
            for product, modules in PRODUCTS.items():
                inputs, widths = self.shape.sides(product)
                downs, ups = [], []
                for at, module in enumerate(modules):
                    if pair := left.pop(f"model.layers.{layer}.{module}", None):
                        down, up = pair
                        if (len(down), up.shape[1]) != (inputs, widths[at]):
                            return None
                        downs.append(down)
                        ups.append(np.pad(up, ((0, 0), (sum(widths[:at]), sum(widths[at + 1 :])))))
                if downs:
                    for part, matrix in (("down", np.hstack(downs)), ("up", np.vstack(ups))):
                        matrix = np.ascontiguousarray(matrix)
                        tuning[f"{layer}.{product}:{part}"] = self.place(matrix)
        return None if left else tuning


class Batch:
    """Texts that advance together. Their caches have `room` for that many more tokens."""

    def __init__(self, network: Network, tuning: Tuning, pasts: Sequence[Past], room: int) -> None:
        self._network = network
        self._lengths = np.array([past.shape[2] for past in pasts], np.int32)
        tensors, heads, _, width = pasts[0].shape
        sides = (tensors, len(pasts), heads, self._lengths.max() + room, width)
        caches = np.zeros(sides, pasts[0].dtype)
        for row, past in enumerate(pasts):
            caches[:, row, :, : past.shape[2]] = past
        self._binding = network.session.io_binding()
        self._binding.bind_output("logits")
        for name, matrix in tuning.items():
            self._binding.bind_ortvalue_input(name, matrix)
        self._bind(list(caches))

    def _bind(self, caches: list[NDArray[Any]]) -> None:
        self._caches = [self._network.place(cache) for cache in caches]
        for number, cache in enumerate(self._caches):  # Each is updated in place.
            self._binding.bind_ortvalue_input(f"past.{number}", cache)
            self._binding.bind_ortvalue_output(f"present.{number}", cache)

    def read(self, tokens: Sequence[Sequence[int]], wanted: Sequence[int]) -> NDArray[np.float32]:
        """Read one token for each row, or several for a lone row. `wanted` ones give logits."""
        self._lengths += len(tokens[0])
        inputs = {
            "tokens": np.array(tokens, np.int64),
            "last": self._lengths - 1,
            "longest": np.array(self._lengths.max()),
            "wanted": np.array(wanted, np.int64),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        self._binding.bind_output("logits")  # Again, since its shape changes.
        self._network.session.run_with_iobinding(self._binding)
        return np.array(self._binding.get_outputs()[0].numpy())

    def forget(self, count: int) -> None:
        """Take back the last tokens that were read."""
        self._lengths -= count

    def keep(self, rows: Sequence[int]) -> None:
        self._lengths = self._lengths[rows]
        self._bind([cache.numpy()[rows] for cache in self._caches])

    def past(self, start: int, end: int) -> Past:
        """Part of the first row's cache."""
        return np.stack([cache.numpy()[0, :, start:end] for cache in self._caches])
