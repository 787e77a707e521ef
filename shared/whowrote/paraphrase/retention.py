"""Scores how much of one text's meaning another keeps."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from whowrote.detect.encoder import CPU, cuda_session, open_session, usable_cores
from whowrote.detect.result import Device
from whowrote.errors import SetupError
from whowrote.paraphrase.pairs import Tokens, matching_parts, model_input, read_tokens
from whowrote.paraphrase.result import MAX_CHARACTERS

SHIPPED = Path(__file__).parents[1] / "models" / "retention"
GRAPH, TOKENIZER = "retention.onnx", "tokenizer.json"


class Retention:
    """Safe to share between threads. In a server that forks, create it after the fork."""

    def __init__(
        self, model: Path | None = None, device: Device = "auto", threads: int | None = None
    ) -> None:
        """`model` is a retention model's folder, and `threads` the cores to use (default: all)."""
        folder = Path(model or SHIPPED)
        if missing := [name for name in (GRAPH, TOKENIZER) if not (folder / name).is_file()]:
            raise SetupError(
                f"{folder} is not a retention model's folder: it has no {missing[0]}."
                " `whowrote-train retention` makes one."
            )
        graph = folder / GRAPH
        try:
            self._session = cuda_session(graph, device) or open_session(graph, CPU)
            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        except SetupError:
            raise
        except Exception as error:  # Both libraries raise a bare Exception or their own.
            raise SetupError(f"The model in {folder} does not load: {error}") from error
        self.provider: str = self._session.get_providers()[0]
        self._pool = ThreadPoolExecutor(threads or usable_cores(), "whowrote-retention")

    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each pair, from 0 (unrelated or contradicted) to 1 (the same meaning).

        A text has at most `MAX_CHARACTERS`, and all of it is read.
        """
        if any(len(text) > MAX_CHARACTERS for pair in pairs for text in pair):
            raise ValueError(f"A text to compare has at most {MAX_CHARACTERS:,} characters.")
        return list(self._pool.map(self._score_pair, pairs))

    def _score_pair(self, pair: tuple[str, str]) -> float:
        parts = list(matching_parts(*(read_tokens(self._tokenizer, text) for text in pair)))
        scores = [self._score_part(*part) for part in parts]
        mean = np.average(scores, weights=[1 + len(first) + len(second) for first, second in parts])
        # The worst part counts as much as all the rest, or length would hide a reversed claim.
        # It counts as 0.05 at least, so that texts with a part missing still rank by the rest.
        return round(math.sqrt(mean * min(mean, max(min(scores), 0.05))), 4)

    def _score_part(self, first: Tokens, second: Tokens) -> float:
        if first == second:
            return 1.0
        if not first or not second:
            return 0.0
        # Each part runs alone and unpadded, so that its score cannot depend on any other.
        ids, kinds = np.array(model_input(first, second), np.int64)[:, None]
        (logits,) = self._session.run(None, {"ids": ids, "kinds": kinds})
        return 1 / (1 + math.exp(-logits[0]))
