"""The measured features of a translation: alone, against a reference, and against its source."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from whowrote.translation.grams import Floats, Table, links, runs, unit_grams
from whowrote.translation.words import Source, Words, stem

if TYPE_CHECKING:
    from sacrebleu.metrics.bleu import BLEU
    from sacrebleu.metrics.chrf import CHRF
    from spacy.tokens import Doc, Token

Measures = dict[str, float]

# The logarithm of how many more characters English usually takes.
SCRIPTS = {"LATIN": 0.0, "CYRILLIC": 0.0, "HEBREW": 0.35, "CJK": 1.1}
_PARTS = ("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "ADP", "DET", "PRON", "CCONJ", "SCONJ")
_ARCS = ("ROOT", "dep", "compound", "appos", "conj", "ccomp", "advcl", "relcl", "poss", "auxpass")
_MARKS = {"commas": ",", "stops": ".!?", "colons": ":", "semis": ";", "dashes": "-", "asides": "(["}
# Logarithms of counts in the table of English: a rare word is seen under 10 times in 8 million.
_RARE, _COMMON = math.log(10), math.log(5000)
_NUMBER = re.compile(r"\d+")


def _mean(values: Floats | NDArray[np.bool_]) -> float:
    return float(values.sum() / max(len(values), 1))


def fluency(words: Words, english: Table) -> Measures:
    """How usual the words, and their runs, are in people's English."""
    ones, twos, threes = (english[keys] for keys in runs(words, 3))
    known = np.minimum(ones[:-1], ones[1:])
    # The logarithm of how often a pair would be seen by chance, less a constant.
    chance = ones[:-1] + ones[1:] - 16
    return {
        "word frequency": _mean(ones[1:-1]),
        "rare words": _mean(ones[1:-1] < _RARE),
        "unknown words": _mean(ones[1:-1] == 0),
        "known pairs": _mean(twos > 0),
        "known triples": _mean(threes > 0),
        "pair frequency": _mean(twos),
        "triple frequency": _mean(threes),
        "pair affinity": _mean(np.where(twos > 0, twos - chance, np.minimum(0, -chance))),
        "odd pairs": _mean(np.maximum(0, chance - twos) * (known > 0)),
        "oddest pair": float((chance - twos).max()),
    }


def wording(words: Words, english: Table) -> Measures:
    ones, twos = runs(words, 2)
    content = ones[english[ones] < _COMMON].tolist()
    return fluency(words, english) | {
        "length": math.log(len(words)),
        "word length": sum(map(len, words)) / len(words),
        "repeated words": (len(content) - len(set(content))) / len(words),
        "repeated pairs": 1 - len(set(twos.tolist())) / len(twos),
        "articles": words.count("the") / len(words),
        "commas": words.count(",") / len(words),
    }


def _disagrees(subject: "Token") -> bool:
    verb = subject.head
    verb = next((each for each in verb.lefts if each.dep_ in ("aux", "auxpass")), verb)
    if any(each.dep_ == "conj" for each in subject.rights):
        return False
    if subject.tag_ in ("NNS", "NNPS") or subject.text in ("we", "they"):
        return verb.tag_ == "VBZ" or verb.text == "was"
    if subject.tag_ in ("NN", "NNP") or subject.text in ("he", "she", "it"):
        return verb.tag_ == "VBP" or verb.text == "were"
    return False


def grammar(doc: "Doc") -> Measures:
    """Noun density and the other parts of speech, depth, dependencies and agreement."""
    parts, arcs = Counter(t.pos_ for t in doc), Counter(t.dep_ for t in doc)
    depths = [sum(1 for _ in token.ancestors) for token in doc]
    subjects = [token for token in doc if token.dep_ in ("nsubj", "nsubjpass")]
    return {
        **{part: parts[part] / len(doc) for part in _PARTS},
        **{arc: arcs[arc] / len(doc) for arc in _ARCS},
        "noun density": (parts["NOUN"] + parts["PROPN"]) / len(doc),
        "depth": max(depths),
        "mean depth": sum(depths) / len(doc),
        "arc length": sum(abs(token.i - token.head.i) for token in doc) / len(doc),
        "subjects": len(subjects) / len(doc),
        "disagreements": sum(map(_disagrees, subjects)),
    }


def tone(words: Words, valence: Mapping[str, float]) -> Measures:
    """How strong the emotional tone is, and how even."""
    felt = np.array([valence[word] for word in words if word in valence] or [0.0])
    return {
        "tone": float(felt.mean()),
        "tone strength": float(np.abs(felt).sum() / len(words)),
        "tone spread": float(felt.std()),
    }


def _marks(candidate: str, other: str, name: str) -> Measures:
    """Machines keep the source's punctuation and digits. People split and join sentences."""
    found: Measures = {}
    for kind, marks in _MARKS.items():
        more = sum(candidate.count(mark) - other.count(mark) for mark in marks)
        found[f"more {kind} than {name}"] = math.copysign(math.log1p(abs(more)), more)
    ends = [text[-1] if not text[-1].isalnum() else "" for text in (candidate, other)]
    numbers = set(_NUMBER.findall(candidate)) ^ set(_NUMBER.findall(other))
    return found | {
        f"ends as {name}": ends[0] == ends[1],
        f"{name} ends in a mark": bool(ends[1]),
        f"other numbers than {name}": math.log1p(len(numbers)),
        f"longer than {name}": math.log(len(candidate) / len(other)),
    }


def against_reference(
    words: Words, reference: Words, english: Table, bleu: "BLEU", chrf: "CHRF"
) -> Measures:
    texts = " ".join(words), [" ".join(reference)]
    score = bleu.sentence_score(*texts)
    found = {"BLEU": score.score / 100, "chrF": chrf.sentence_score(*texts).score / 100}
    found |= {f"precision {n}": each / 100 for n, each in enumerate(score.precisions, 1)}
    for name, one, other in (("added", words, reference), ("lost", reference, words)):
        counts = english[unit_grams(one)]
        stems = set(map(stem, other))
        absent = np.array([stem(word) not in stems for word in one])
        found[f"{name} words"] = _mean(absent)
        found[f"{name} content words"] = _mean(absent[counts < _COMMON])
        found[f"{name} rare words"] = math.log1p(absent[counts < _RARE].sum())
        found[f"frequency of {name} words"] = _mean(counts[absent] - counts.mean())
    blocks = SequenceMatcher(None, words, reference, autojunk=False).get_matching_blocks()
    shared = (Counter(words) & Counter(reference)).total()
    found["in order"] = (1 + sum(block.size for block in blocks)) / (1 + shared)
    found["longest match"] = max(block.size for block in blocks) / len(words)
    found["more words than reference"] = math.log(len(words) / len(reference))
    return found | _marks("".join(words), "".join(reference), "reference")


def less(ours: Measures, reference: Measures) -> Measures:
    return {f"{name}, less reference": ours[name] - reference[name] for name in ours}


def against_source(words: Words, source: Source) -> Measures:
    found = _marks("".join(words), source.characters, "source")
    longer = found.pop("longer than source")
    # Czech is terse where German is not, and accents tell them apart.
    accents = _mean(np.array([each.isalpha() and not each.isascii() for each in source.characters]))
    found["accents"] = accents if source.script == "LATIN" else 0
    found["copied words"] = _mean(
        np.array([word in source.characters for word in words if len(word) > 3])
    )
    found["longer than source"] = longer - SCRIPTS[source.script]
    return found | {script: source.script == script for script in SCRIPTS}


def literalness(words: Words, source: Source, dictionary: Table) -> Measures:
    """How nearly the words are the dictionary's for the source, and in the source's order."""
    stems = [stem(word) for word in words]
    strength = dictionary[links(source.units, stems)]
    strength[np.array(source.units)[:, None] == np.array(stems)] = 1
    across, down = (np.linspace(0, 1, size) for size in strength.shape)
    apart = np.abs(across[:, None] - down)
    best, covered = strength.max(axis=0), strength.max(axis=1)
    sure = best > 0.15
    # A word that the source has twice goes with the nearer one.
    places = across[(strength * (1 - apart / 2)).argmax(axis=0)][sure]
    # The best alignment that keeps the source's order, found a word at a time.
    kept = np.zeros(len(strength) + 1)
    for column in strength.T:
        kept[1:] = np.maximum.accumulate(np.maximum(kept[1:], kept[:-1] + column))
    near = np.abs(np.diff(places)) * len(strength) < (8.5 if source.script == "CJK" else 2.5)
    return {
        "literal in order": float(kept[-1] / len(words)),
        "order kept": float((kept[-1] + 0.2) / (best.sum() + 0.2)),
        "neighbours kept": _mean(near),
        "literal words": _mean(best),
        "least literal": _mean(np.log(best + 0.02)),
        "source covered": _mean(covered),
        "literal in place": _mean((strength * np.exp(-8 * apart)).max(axis=0)),
        "moved words": _mean(np.abs(places - down[sure])),
        "steps back": _mean(np.diff(places) < 0),
        "longest step back": float(-np.diff(places).min(initial=0)),
    }
