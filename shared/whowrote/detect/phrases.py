"""The phrases that raised a score, found by taking each one out and reading the rest again."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from whowrote.detect.reader import Reader
from whowrote.detect.result import Passage
from whowrote.detect.scoring import Blend, Evidence, score_run
from whowrote.detect.tokens import tokenize
from whowrote.text import Prose
from whowrote.text.mapped import Span

_PHRASE_WORDS = 4
_SENTENCES_SEARCHED = 12
_TRIED = 14
_KEPT = 6
_CONTEXT_TOKENS = 160


class _Candidate(NamedTuple):
    promise: float
    sentence: int
    start: int
    end: int


def _candidates(reader: Reader, sentence: str, index: int) -> list[_Candidate]:
    """Phrases of one sentence that do not overlap, by the weight of the n-grams in them."""
    words = list(re.finditer(r"\S+", sentence))
    tokens = tokenize(reader.tokenizer, [word[0] for word in words])
    totals = np.concatenate([[0], reader.ngrams.token_weights(tokens.ids).cumsum()])[tokens.bounds]
    size = min(_PHRASE_WORDS, len(words))
    promise = totals[size:] - totals[:-size]
    found: list[_Candidate] = []
    while len(found) < _TRIED and promise[at := int(promise.argmax())] > 0:
        found.append(_Candidate(promise[at], index, words[at].start(), words[at + size - 1].end()))
        promise[max(0, at - size + 1) : at + size] = 0
    return found


def _context(evidence: Evidence, sentence: int) -> Span:
    """The sentences round one that are read with it."""
    start, end = sentence, sentence + 1
    while start > 0 and evidence.size((start - 1, sentence)) <= _CONTEXT_TOKENS / 2:
        start -= 1
    while end < evidence.sentences and evidence.size((start, end + 1)) <= _CONTEXT_TOKENS:
        end += 1
    return start, end


def find_phrases(
    reader: Reader, blend: Blend, prose: Prose, evidence: Evidence, passages: Sequence[Passage]
) -> list[tuple[Span, float]]:
    """Spans of `prose`, each with the log-odds that the text round it loses without it.
    Where there are `passages`, the phrases come from them."""
    texts = prose.texts
    runs = [prose.sentences_in((each.start, each.end)) for each in passages]
    behind_score = [at for run in runs or [(0, len(texts))] for at in range(*run)]
    ranked = sorted(behind_score, key=lambda at: -score_run(evidence, (at, at + 1), blend))
    found = [
        each for at in ranked[:_SENTENCES_SEARCHED] for each in _candidates(reader, texts[at], at)
    ]
    tried = sorted(found, reverse=True)[:_TRIED]
    pairs = []
    for _, at, start, end in tried:
        first, last = _context(evidence, at)
        # A sentence with no full stops can run for pages; what is far from the phrase is left out.
        head, tail = texts[at][max(0, start - 400) : start], texts[at][end : end + 400]
        pairs.append(
            [
                (*texts[first:at], head + phrase + tail, *texts[at + 1 : last])
                for phrase in (texts[at][start:end], "")
            ]
        )
    posts = list({post for pair in pairs for post in pair})
    scores = {
        post: score_run(read, (0, len(post)), blend)
        for post, read in zip(posts, reader.read(posts), strict=True)
    }
    phrases = []
    for (_, at, start, end), (whole, cut) in zip(tried, pairs, strict=True):
        offset = prose.sentences[at][0]
        if scores[whole] > scores[cut]:
            phrases.append(((offset + start, offset + end), scores[whole] - scores[cut]))
    return sorted(phrases, key=lambda phrase: -phrase[1])[:_KEPT]
