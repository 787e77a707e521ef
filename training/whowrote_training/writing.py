"""What the story and paper recipes share: the order of their examples, and figures on text."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from whowrote import SetupError
from whowrote.writer.composition import repeated_runs
from whowrote.writer.interface import WriterError
from whowrote.writer.local import LocalWriter
from whowrote.writer.store import prepare
from whowrote_training.evaluate.measures import Share

Item = TypeVar("Item")
NOT_WRITTEN = "not measured: the local writer cannot run this base"


def people_first(people: Sequence[Item], written: Sequence[Item], seed: int) -> list[Item]:
    """Shuffled together, with the model-written ones mostly later. They are plainer and better
    built, and a model writes most like what it saw last."""
    rng = random.Random(seed)
    places = [0.6 * rng.random() for _ in people] + [rng.random() ** 0.7 for _ in written]
    both = [*people, *written]
    return [both[at] for at in sorted(range(len(both)), key=places.__getitem__)]


def local_writer(base: str) -> LocalWriter | None:
    """None for a base that is not Llama-shaped, such as GPT-2."""
    try:
        prepare(base)
    except SetupError:
        return None
    return LocalWriter(base)


def text_or_nothing(pieces: Iterable[str]) -> str:
    """A model that finds no sentence has written an empty text, which counts against it."""
    try:
        return "".join(pieces)
    except WriterError:
        return ""


def repeated_share(texts: Iterable[str]) -> Share:
    counts = [repeated_runs(text) for text in texts]
    return Share(sum(repeats for repeats, _ in counts), sum(total for _, total in counts))
