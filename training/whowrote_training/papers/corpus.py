"""Papers as the section models learn them: an abstract, and the opening of each kind of section."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from whowrote import SetupError
from whowrote.paper.placeholders import mask_typed
from whowrote.paper.result import Kind
from whowrote.text.sentences import ends_sentence, split_sentences
from whowrote_training.papers.kinds import kinds_of
from whowrote_training.rows import Record, Split, find_files, read_lines, split_of

OPENING_WORDS = 170
_WHOLE_WORDS = 260  # A section up to this long is kept whole, and teaches an ending.
_FEWEST_WORDS = 60
_ABSTRACT_WORDS = range(30, 301)
_EMPHASIS = re.compile(r"\{\\(?:em|it|bf) ([^{}]*)\}")
_LOOSE_MARK = re.compile(r" +(?=[.,;:)](?:\s|$))")
# What scanning or LaTeX left behind: symbols, loose letters, footnote marks and half sentences.
_NOISE = re.compile(
    r"""[^\w\s.,;:!?()%/'"’“”–-]|(?<!\S)[b-z] |[a-z][.,)"]N\b|^[a-z]+\b|^N [A-Z]|\s\.\w"""
)


class _Section(Record, frozen=True):
    heading: str = ""
    kind: Kind | None = None
    text: str


class _Row(Record, frozen=True):
    abstract: str | None
    sections: list[_Section]


@dataclass(frozen=True)
class Opening:
    text: str
    whole: bool


@dataclass(frozen=True)
class Study:
    abstract: str
    sections: dict[Kind, Opening]


def _tidy(text: str) -> str:
    text = _LOOSE_MARK.sub("", mask_typed(_EMPHASIS.sub(r"\1", text).replace("~", " ")))
    return re.sub(r"[^\S\n]+", " ", text).strip()


def _opening(text: str) -> Opening | None:
    """Whole sentences from the start, up to the first noisy one."""
    whole = len(text.split()) <= _WHOLE_WORDS
    text, kept = _tidy(text[: 20 * _WHOLE_WORDS]), 0
    for start, end in split_sentences(text):
        too_long = not whole and len(text[:end].split()) > OPENING_WORDS
        if too_long or _NOISE.search(text[start:end]) or not ends_sentence(text[:end]):
            break
        kept = end
    if len(text[:kept].split()) < _FEWEST_WORDS:
        return None
    return Opening(text[:kept], whole and kept == len(text))


def read_studies(paths: Sequence[Path]) -> Iterator[Study]:
    for row in (row for path in find_files(paths) for row in read_lines(path, _Row)):
        sections: dict[Kind, Opening] = {}
        guessed = kinds_of([section.heading for section in row.sections])
        for section, guess in zip(row.sections, guessed, strict=True):
            kind = section.kind or guess
            if kind and kind not in sections and (opening := _opening(section.text)):
                sections[kind] = opening
        abstract = " ".join(_tidy(row.abstract or "").split())
        if sections and len(abstract.split()) in _ABSTRACT_WORDS and "\\" not in abstract:
            yield Study(abstract, sections)


def read_splits(paths: Sequence[Path], seed: int) -> dict[Split, list[Study]]:
    """Shuffled, with papers that have more kinds of section tending to come first."""
    splits: dict[Split, list[Study]] = {"train": [], "dev": [], "test": []}
    for study in {study.abstract: study for study in read_studies(paths)}.values():
        splits[split_of(study.abstract)].append(study)
    rng = random.Random(seed)
    for name, studies in splits.items():
        if sum("introduction" in study.sections for study in studies) < 2:
            raise SetupError(
                f"The {name} split needs two papers with an abstract and an introduction. A tenth"
                " of the papers go to dev and a tenth to test, so give 50 or more."
            )
        studies.sort(key=lambda study: rng.expovariate(len(study.sections) ** 3))
    return splits
