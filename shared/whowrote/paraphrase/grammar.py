"""A sentence as pairs of dependency and part of speech, such as `nsubj-PRON ROOT-AUX`."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from whowrote.errors import SetupError
from whowrote.paraphrase.shield import QUOTED

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

# Finer parts of speech, where the coarse one hides the structure.
_BY_WORD = {"it": "IT", "all": "ALL", "?": "ASK", ",": "COMMA", ";": "SEMI"}
_BY_TAG = {"WP": "WH", "WRB": "WH", "WDT": "WH", "VBG": "ING", "VB": "BASE", "TO": "TO"}


class Parser:
    def __init__(self) -> None:
        import spacy

        try:
            self.pipeline = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
        except OSError:
            raise SetupError("spaCy's en_core_web_sm is missing. Run: whowrote download") from None

    def parse(self, sentences: Iterable[str]) -> Iterator["Doc"]:
        """Words in backticks are read as words, and code as a name."""
        return self.pipeline.pipe(QUOTED.sub(_spoken, sentence) for sentence in sentences)


def _spoken(span: re.Match[str]) -> str:
    return span[1] if span[1].replace(" ", "").isalpha() else "X"


def pair(token: "Token") -> str:
    part = _BY_WORD.get(token.lower_) or _BY_TAG.get(token.tag_) or token.pos_
    return f"{token.dep_}-{part}"


def main_verb(doc: "Doc") -> "Token":
    return max((each.root for each in doc.sents), key=lambda top: len(list(top.subtree)))


def has_inner_stop(doc: "Doc") -> bool:
    return any(token.tag_ == "." for token in doc[:-3])


def skeleton(doc: "Doc") -> list["Token"]:
    """The main verb and what hangs directly from it, in order."""
    root = main_verb(doc)
    return [*root.lefts, root, *root.rights]


def features(doc: "Doc") -> set[str]:
    """The pairs, marked by where they stand."""
    main, root = skeleton(doc), main_verb(doc)
    found = {f"any {pair(token)}" for token in doc}
    found |= {f"first {pair(doc[0])}", f"last {pair(doc[-1])}"}
    found |= {f"then {a} {b}" for a, b in pairwise(["start", *map(pair, main)])}
    for token in main:
        side = "before" if token.i < root.i else "after"
        found.add(f"{side} {pair(token)}")
        if token != root:
            found |= {f"{side} {token.dep_} over {pair(child)}" for child in token.children}
            found.add(f"{side} {token.dep_} from {pair(token.left_edge)}")
    if has_inner_stop(doc):
        found.add("inner stop")
    return found
