"""Labelled translations, and their folds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from whowrote import SetupError
from whowrote.translation.words import words_of
from whowrote_training.rows import find_files, read_lines

FOLDS = 5
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]


class Example(BaseModel, frozen=True, coerce_numbers_to_str=True):
    source_text: str
    reference: str
    candidate: str
    label: Literal["H", "M"]
    group: str
    """Rows of one group share a fold. The rows of a document come in its order."""
    lang_pair: str = "any"
    source: str = ""
    """The test set or collection."""
    system: str = ""
    """The translator or the engine."""
    split: str = "train"
    corpus: str = ""
    """The file's name."""
    older: bool = False


class Pair(BaseModel, frozen=True):
    source_text: str
    """A machine's translation."""
    target_text: str
    """A person's, of the same sentence."""


def read_examples(paths: Iterable[Path], older: bool) -> list[Example]:
    examples = []
    for path in find_files(paths):
        origin = {"corpus": path.name.split(".")[0], "older": older}
        for example in read_lines(path, Example):
            if not (words_of(example.candidate) and words_of(example.reference)):
                raise SetupError(f"{path}: a candidate or reference in {example.group} is empty.")
            examples.append(example.model_copy(update=origin))
    return examples


def assign_folds(examples: Sequence[Example]) -> Ints:
    """Each test set is cut into runs of whole groups, since neighbouring groups share a story."""
    sets = defaultdict(list)
    for index, each in enumerate(examples):
        sets[each.corpus, each.source, each.lang_pair].append(index)
    folds: dict[str, int] = {}
    for members in sets.values():
        for position, index in enumerate(members):
            folds.setdefault(examples[index].group, position * FOLDS // len(members))
    return np.array([folds[each.group] for each in examples])


def is_machine(examples: Sequence[Example]) -> Mask:
    return np.array([each.label == "M" for each in examples], bool)
