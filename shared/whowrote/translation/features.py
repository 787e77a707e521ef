"""The SVMs' input: the measures, beside the scores of linear models over runs of words."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from whowrote.translation import measures
from whowrote.translation.evidence import Evidence
from whowrote.translation.grams import Table, unit_grams
from whowrote.translation.measures import Measures
from whowrote.translation.result import Input
from whowrote.translation.words import Source

Mode = Literal["candidate", "source", "reference", "all"]
"""What is read beside the candidate. Each mode also names the features that it first allows."""
PARTS: dict[Mode, tuple[Mode, ...]] = {
    "candidate": ("candidate",),
    "source": ("candidate", "source"),
    "reference": ("candidate", "reference"),
    "all": ("candidate", "source", "reference", "all"),
}
INPUTS: dict[Mode, list[Input]] = {
    "candidate": ["candidate"],
    "source": ["candidate", "source"],
    "reference": ["candidate", "reference"],
    "all": ["candidate", "reference", "source"],
}
Tables = Mapping[str, Table]
Features = dict[Mode, Measures]

# The share of a source's words that must be known. Languages in Latin letters share many by chance.
_LEAST_FAMILIAR = {"LATIN": 0.45, "CYRILLIC": 0.3, "HEBREW": 0.3, "CJK": 0.3}


def _is_familiar(source: Source, tables: Tables) -> bool:
    """In a language that the dictionary lacks, no translation would look literal."""
    units = [unit for unit in source.units if unit.isalpha()]
    if not units or source.script not in _LEAST_FAMILIAR:
        return False
    return bool(
        (tables["familiar"][unit_grams(units)] > 0).mean() >= _LEAST_FAMILIAR[source.script]
    )


def _alone(evidence: Evidence, tables: Tables) -> Measures:
    return evidence.alone | {
        **{name: tables[name].lean(keys) for name, keys in evidence.grams.items()},
        "grammar": tables["grammar"].lean(evidence.grammar),
        "older grammar": tables["older grammar"].lean(evidence.grammar),
        "older words": tables["older words"].lean(evidence.grams["words"]),
        "era": tables["era"].lean(evidence.grams["words"]),
    }


def _with_reference(evidence: Evidence, tables: Tables) -> Measures:
    """Where the two differ, whose wording is more like a machine's."""
    found = {"era of reference": tables["era"].lean(evidence.reference_grams["words"])}
    for name, ours in evidence.grams.items():
        theirs = evidence.reference_grams[name]
        found[f"{name} of reference"] = tables[name].lean(theirs)
        found[f"{name} added"] = tables[name].lean(np.setdiff1d(ours, theirs, assume_unique=True))
        found[f"{name} lost"] = tables[name].lean(np.setdiff1d(theirs, ours, assume_unique=True))
    return evidence.against_reference | found


def features(evidence: Evidence, tables: Tables) -> Features:
    """The last key is the fullest mode that the evidence allows."""
    words, reference, source = evidence.segment
    found: Features = {"candidate": _alone(evidence, tables)}
    if reference:
        found["reference"] = _with_reference(evidence, tables)
    if source and _is_familiar(source, tables):
        literal = measures.literalness(words, source, tables["dictionary"])
        era = tables["era of source"].lean(np.unique(unit_grams(source.units)))
        found["source"] = measures.against_source(words, source) | literal | {"era of source": era}
        if reference:
            theirs = measures.literalness(reference, source, tables["dictionary"])
            found["all"] = measures.less(literal, theirs)
    return found


def vector(found: Features, mode: Mode) -> list[float]:
    return [value for part in PARTS[mode] for value in found[part].values()]
