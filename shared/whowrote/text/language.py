"""Tell English from other languages, and from code, by its function words."""

import re

# Left out for being common in other Latin-script languages: a, i, in, an, so, me, no, do, on, was.
_ENGLISH = frozenset(
    re.findall(
        r"\S+",
        """the and to of is that it you for with this are be have not but they or at if as my your
        from can we he she his her their them there what which when who how why would could should
        about just like than then more some any all out up by has had were been does did don doesn
        didn isn its our these those into only very because get one other use much many most make
        each both such over after before where while here well really know think need""",
    )
)
# Those of the languages that share most short words with English.
_NEIGHBOURS = frozenset(
    re.findall(
        r"\S+",
        """de het een niet maar dat ik zijn voor ook wat der und ich nicht ist das ein zu mit den
        och att det jag som og ikke er til que el la en es por para una los le les et je pas une
        il di che não um uma""",
    )
)
_LETTERS = re.compile(r"[^\W\d_]+")
_OTHER_SCRIPT = re.compile(r"[\u0370-\u1dff\u3040-\ud7ff]")

# English forum prose has a median share near 0.4.
_MIN_SHARE = 0.12
_SURE_AFTER_WORDS = 15


def _count(known: frozenset[str], words: list[str]) -> int:
    return sum(map(known.__contains__, words))


def function_words(text: str) -> tuple[int, int]:
    """How many of the words are English function words, and how many words there are."""
    words = _LETTERS.findall(text.lower())
    return _count(_ENGLISH, words), len(words)


def is_foreign(text: str) -> bool:
    """Whether `text` is surely not English. A few words in Latin letters never are."""
    if not text.isascii() and len(_OTHER_SCRIPT.findall(text)) > len(text) / 5:
        return True
    words = _LETTERS.findall(text.lower())
    common = _count(_ENGLISH, words)
    if common > len(words) / 4:
        return False
    # Lists and terse notes hold few function words, so a short text gets the benefit of the doubt.
    sparse = common <= _MIN_SHARE * (len(words) - _SURE_AFTER_WORDS)
    return sparse or _count(_NEIGHBOURS, words) > max(common, 2)
