"""Key phrases of a text, by RAKE (Rose, Engel, Cramer and Cowley, 2010)."""

import re
from collections import Counter
from collections.abc import Iterable

from spacy.lang.en.stop_words import STOP_WORDS

from whowrote.story.decency import SEXUAL
from whowrote.story.result import ANCHOR_CHARACTERS

LONGEST_PHRASE = 3  # Words.
_TOKEN = re.compile(r"[$£€]\d+(?:,\d{3})*|[^\W\d_]+(?:['’-][^\W\d_]+)*|\w+|\S|\n")
# Beside spaCy's list: what fills forum stories without saying what they are about.
_STOP_WORDS = STOP_WORDS | set(
    re.findall(
        r"\S+",
        """aita wibta asshole ah yta nta reddit edit tldr throwaway im ive dont didnt cant said
        says saying tell tells told telling ask asks asked asking want wants wanted wanting got
        gets getting going goes went came comes come coming took takes taking making makes gave
        giving let letting like know knew think thinks thought feel feels felt started tried thing
        things lot bit kind pretty actually basically ago refusing refused calling called having
        recently finally apparently honestly literally immediately completely""",
    )
)


def content_phrases(text: str) -> list[list[str]]:
    """Each run of words between stop words and punctuation."""
    phrases: list[list[str]] = [[]]
    for word in _TOKEN.findall(text):
        stem = re.split("['’]", word.lower())[0]
        wordy = len(stem) > 1 and not stem[0].isdigit() and not word.lower().endswith(("'t", "’t"))
        if wordy and stem not in _STOP_WORDS:
            phrases[-1].append(word)
        elif phrases[-1]:
            phrases.append([])
    return [words for words in phrases if words]


def distinct(ranked: Iterable[str], count: int) -> list[str]:
    """The first `count` phrases that share no word."""
    chosen: list[str] = []
    seen: set[str] = set()
    for phrase in ranked:
        if len(chosen) < count and seen.isdisjoint(words := phrase.lower().split()):
            chosen.append(phrase)
            seen.update(words)
    return chosen


def rake(text: str, count: int) -> list[str]:
    """Best first. A word scores the mean length of the phrases that hold it; a phrase, the sum."""
    phrases = [words for words in content_phrases(text) if len(words) <= LONGEST_PHRASE]
    uses: Counter[str] = Counter()
    degree: Counter[str] = Counter()
    for words in phrases:
        for word in map(str.lower, words):
            uses[word] += 1
            degree[word] += len(words)
    phrases.sort(key=lambda words: -sum(degree[w] / uses[w] for w in map(str.lower, words)))
    found = map(" ".join, phrases)
    return distinct(
        (a for a in found if len(a) <= ANCHOR_CHARACTERS and not SEXUAL.search(a)), count
    )
