"""One spelling for a text, whatever its case, quotes, spacing and tokenising.

Everything that the model reads passes through here, so none of those can move a score.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from whowrote.text.characters import plain_characters

_MARKS = str.maketrans(
    dict.fromkeys("–—―", "-") | dict.fromkeys('"「」『』《》〈〉‹›', " ")
    | {"`": "'", "。": ".", "、": ",", "【": "[", "】": "]"}
)  # fmt: skip
_PIECE = re.compile(r"[^\W_]+|[^\w\s]")
# These read text in which single spaces part all words and marks.
_SPLIT_NOT = re.compile(r" n (?:' )+t\b")
_CLITIC = re.compile(r"(?<=\w) ' (s|t|d|m|re|ve|ll)\b")
_QUOTE = re.compile(r"(?<!\S)'(?: |$)")
_DASHES = re.compile(r"-(?: -)+")
_INITIALS = re.compile(r"(?<!\S)[a-z] \.(?: [a-z] \.)+")
_IN_NUMBER = re.compile(r"(?<=\d) (?:[.:] (?=\d)|, (?=\d{3}\b))")
_TIGHT = re.compile(r" (?=[-,.;:!?%)\]/])|(?<=[-(\[$€£/]) ")
_CJK_PIECE = re.compile(r"[a-z]+|\d+|.")

Words = list[str]


def _closed(match: re.Match[str]) -> str:
    return match[0].replace(" ", "")


def words_of(text: str) -> Words:
    """Lower-case words and marks, less quotation marks."""
    if not (text.isascii() and text.isprintable()):
        text = plain_characters(unicodedata.normalize("NFKC", text)).text
    text = " ".join(_PIECE.findall(text.translate(_MARKS).lower()))
    text = _QUOTE.sub("", _CLITIC.sub(r"'\1", _SPLIT_NOT.sub("n't", text)))
    return _IN_NUMBER.sub(_closed, _INITIALS.sub(_closed, _DASHES.sub("-", text))).split()


def as_text(words: Words) -> str:
    """The words with ordinary spacing, which the parser expects."""
    return _TIGHT.sub("", " ".join(words))


@dataclass(frozen=True, slots=True)
class Source:
    """The text that was translated."""

    characters: str
    """Without spaces: Chinese comes both with and without them."""
    units: list[str]
    """What a dictionary would list: stems of words, or Chinese characters alone and in twos."""
    script: str
    """The first word of the Unicode name of its letters, such as `CJK`."""

    @classmethod
    def of(cls, text: str) -> "Source":
        words, script = words_of(text), _script(text)
        characters = re.sub("-+", "-", "".join(words).replace("'", ""))
        if script == "CJK":
            pieces = _CJK_PIECE.findall(characters)
            units = [unit for two in pairwise([*pieces, ""]) for unit in (two[0], "".join(two))]
        else:  # Hebrew joins its particles to the front of a word.
            units = [word[-4:] if script == "HEBREW" else stem(word) for word in words]
        return cls(characters, units, script)


def stem(word: str) -> str:
    return word[:5]


def _script(text: str) -> str:
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", text))
    names = Counter(unicodedata.name(each, "?").partition(" ")[0] for each in letters)
    if names["HIRAGANA"]:  # Japanese, however many Chinese characters it has.
        return "HIRAGANA"
    # Names and brands stay in Latin letters, and may outnumber the Chinese characters.
    return max(+names, key=lambda name: names[name] / (10 if name == "LATIN" else 1), default="")
