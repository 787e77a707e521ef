"""How likely a causal model finds a text: the loss to learn from, and the figures made of it."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import cross_entropy
from tqdm import tqdm
from transformers import AutoTokenizer, Cache, PreTrainedModel

from whowrote import SetupError
from whowrote_training.hardware import mixed_precision, training_device

POOL = 10


@dataclass(frozen=True)
class Example:
    ids: list[int]
    learnt: list[bool]
    """False for the tokens that are given to the model, not written by it."""

    @property
    def size(self) -> int:
        return sum(self.learnt[1:])


class Encoder:
    def __init__(self, base: str) -> None:
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(base, split_special_tokens=True)
        except (OSError, ValueError) as error:
            raise SetupError(f"The base model {base} does not load: {error}") from error

    def ids(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False, verbose=False))

    def example(self, parts: Iterable[tuple[str, bool]], ends: bool = False) -> Example:
        """Each part is a text and whether it is learnt. They are encoded apart, as in serving."""
        pairs = [(token, learnt) for text, learnt in parts for token in self.ids(text)]
        pairs += [(self._tokenizer.eos_token_id, True)] * ends
        return Example([token for token, _ in pairs], [learnt for _, learnt in pairs])


def read(model: PreTrainedModel, example: Example) -> Cache:
    """The key-value cache after `example`."""
    ids = torch.tensor([example.ids], device=model.device)
    cache: Cache = model.base_model(input_ids=ids, use_cache=True).past_key_values
    return cache


def surprise(model: PreTrainedModel, example: Example, past: Cache | None = None) -> Tensor:
    """The summed log loss of the learnt tokens. `past` is left as it was."""
    if past is not None:
        past = copy.copy(past)
        past.layers = [copy.copy(layer) for layer in past.layers]
    ids = torch.tensor(example.ids, device=model.device)
    learnt = torch.tensor(example.learnt[1:], device=model.device)
    hidden = model.base_model(
        input_ids=ids[None, :-1], cache=past, use_cache=past is not None
    ).last_hidden_state[0]
    logits = model.get_output_embeddings()(hidden[learnt])  # type: ignore[no-untyped-call]
    return cross_entropy(logits.float(), ids[1:][learnt], reduction="sum")


@contextmanager
def measuring(model: PreTrainedModel) -> Iterator[None]:
    device = training_device()
    with torch.no_grad(), mixed_precision(device):
        torch.nn.Module.to(model, device)
        yield


def perplexity(surprises: Iterable[float], examples: Iterable[Example]) -> float:
    return math.exp(sum(surprises) / sum(example.size for example in examples))


def under_each_prompt(count: int, score: Callable[[int, int], float]) -> NDArray[np.float64]:
    """`score(text, prompt)` for each of `count` texts: under its own prompt in the first column,
    then under the nine that follow it."""
    rows: Sequence[int] = range(count)
    return np.array(
        [
            [score(text, (text + step) % count) for step in range(min(POOL, count))]
            for text in tqdm(rows, "Ranking", unit="text", mininterval=5)
        ]
    )


def ranked_first(surprises: NDArray[np.float64]) -> int:
    """How many texts are likelier under their own prompt than under each other one."""
    return int((surprises[:, :1] < surprises[:, 1:]).all(axis=1).sum())
