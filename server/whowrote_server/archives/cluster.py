"""Scoring on a Ray cluster. This machine reads and writes the files, so no node needs them."""

import logging
import pickle
import socket
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from whowrote import Detector, SetupError
from whowrote.detect.result import Device, Sensitivity
from whowrote_server.archives.rows import BadRow, Result
from whowrote_server.archives.score import Batch, score_batch
from whowrote_server.problem import Problem, needs_extra

with needs_extra("ray", "--ray"):
    import ray
    import ray.data

# Batches go out in rounds, which bounds this machine's memory. Longer rounds leave cores idle less.
ROUND_BATCHES_PER_CORE = 16

_detector = cache(Detector)  # Ray keeps its worker processes, so each loads the model once.


def score_on_ray(
    batches: Iterator[Batch],
    address: str,
    model: Path | None,
    name: str,
    device: Device,
    sensitivity: Sensitivity,
) -> Iterator[list[Result | BadRow]]:
    """The results of each batch, in order. `name` is the model that every node must have."""
    try:
        if address != "auto":  # Ray itself would try a dead address for many minutes.
            host, _, port = address.rpartition(":")
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
    except ray.exceptions.RayError as error:
        raise Problem(f"Ray refused the connection. {error}") from None
    except (OSError, ValueError, OverflowError):
        raise Problem(
            f"No Ray cluster answers at {address}. Start one with: ray start --head"
        ) from None
    try:
        resources = ray.cluster_resources()
        if device == "cuda" and not resources.get("GPU"):
            raise Problem("The device is cuda, but this Ray cluster has no GPU.")
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = context.print_on_execution_start = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        work = partial(_score, model and model.absolute(), name, device, sensitivity)
        # Ray ends a GPU worker after each task, unless max_calls says otherwise.
        needs: dict[str, Any] = {"num_gpus": 1, "max_calls": 0} if device == "cuda" else {}
        size = ROUND_BATCHES_PER_CORE * max(1, int(resources.get("CPU", 1)))
        while items := [{"rows": pickle.dumps(batch)} for batch in islice(batches, size)]:
            dataset = ray.data.from_items(items, override_num_blocks=len(items))
            for item in dataset.map(work, **needs).iter_rows():
                scored = pickle.loads(item["rows"])
                if isinstance(scored, str):
                    raise Problem(f"On a Ray node: {scored}")
                yield scored
    finally:
        ray.shutdown()


def _score(
    model: Path | None, name: str, device: Device, sensitivity: Sensitivity, item: dict[str, bytes]
) -> dict[str, bytes]:
    """Runs on a node. A problem comes back as its message, and not inside Ray's traceback."""
    try:
        detector = _detector(model, "cuda" if device == "cuda" else "cpu", 1)
        if detector.name != name:
            _detector.cache_clear()
            raise SetupError(f"The model is {detector.name}, not {name}. Install the same one.")
    except SetupError as problem:
        return {"rows": pickle.dumps(str(problem))}
    return {"rows": pickle.dumps(score_batch(pickle.loads(item["rows"]), detector, sensitivity))}
