"""What a rewrite must keep from its source, and how far it must differ, before a model is asked."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sacrebleu.metrics.bleu import BLEU

from whowrote.paraphrase.shield import QUOTED

if TYPE_CHECKING:
    from spacy.tokens import Doc

MAX_BLEU = 50
_BLEU = BLEU(lowercase=True, effective_order=True)
_NUMBER = re.compile(
    r"(?:(?<!\w)[-−$€£#])?\d+(?:[.,:/]\d+)*%?|\b(?:two|three|four|five|six|seven|eight|nine|ten"
    r"|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh"
    r"|nine)ty|hundred|thousand|[mb]illion)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"\w+(?:[._/]\w+)*(?:\(\)|\+\+|#)?")
_CODE_LIKE = re.compile(r"\w\w[._]\w\w|[a-z][A-Z]|[A-Z]{2}|\d|[(+#]")
_CAPITAL_INSIDE = re.compile(r"(?<=[\w,;] )(?!I\b)[A-Z]\w*")
_QUOTATION = re.compile(r'["“]([^"“”]+?)[.,?!]?["”]')
_UNUSUAL = re.compile(r"""[^\w\s.,;:!?'"()’‘“”-]""")


def bleu(source: str, rewrite: str) -> float:
    return _BLEU.sentence_score(rewrite, [source]).score


def _asks(sentence: str) -> bool:
    return "?" in QUOTED.sub("", sentence)


@dataclass(frozen=True)
class Checks:
    source: str
    names: frozenset[str]

    @classmethod
    def of(cls, source: str, doc: "Doc") -> "Checks":
        proper = {token.text for token in doc if token.pos_ == "PROPN" and token.is_title}
        proper |= set(_CAPITAL_INSIDE.findall(source))
        words = _WORD.findall(source)
        return cls(source, frozenset(w for w in words if w in proper or _CODE_LIKE.search(w)))

    def passes(self, rewrite: str) -> bool:
        source = self.source
        return (
            0.6 * len(source) - 10 < len(rewrite) < 1.5 * len(source) + 20
            and self.names <= set(_WORD.findall(rewrite))
            and all(name.lower() in source.lower() for name in _CAPITAL_INSIDE.findall(rewrite))
            and set(_NUMBER.findall(source.lower())) == set(_NUMBER.findall(rewrite.lower()))
            and all(words in rewrite for words in _QUOTATION.findall(source))
            and _asks(source) == _asks(rewrite)
            # New marks could turn into markup, and a lost bracket could pair with another's.
            and set(_UNUSUAL.findall(rewrite)) <= set(source)
            and not re.match(r"[-+*>#]|\d+[.)] ", rewrite)
            and _open(source) == _open(rewrite)
            and bleu(source, rewrite) <= MAX_BLEU
        )


def _open(text: str) -> tuple[int, int]:
    return text.count("(") - text.count(")"), len(re.findall('["“”]', text)) % 2
