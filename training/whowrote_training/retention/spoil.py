"""Spoil a sentence in one of the ways that a rewrite goes wrong."""

import random
from collections.abc import Callable

from spacy.tokens import Doc, Span, Token

CHANGED, PARTIAL = 0.08, 0.45
"""The retention of a sentence that claims something else, and of one that says more or less."""
_OPPOSITES = (
    "before/after more/less most/least always/never all/some everyone/nobody something/nothing"
    " with/without good/bad better/worse best/worst first/last high/low higher/lower up/down"
    " above/below faster/slower easy/hard easier/harder true/false right/wrong old/new big/small"
    " long/short many/few often/rarely same/different love/hate buy/sell start/stop add/remove"
    " increase/decrease won/lost possible/impossible because/although if/unless must/may"
    " will/might probably/definitely why/when where/why how/why he/you she/i we/they i/you"
    " my/your his/my our/their me/him us/them two/three four/five one/ten years/months days/hours"
)
_OPPOSITE = {
    word: other
    for pair in _OPPOSITES.split()
    for word, other in [pair.split("/"), pair.split("/")[::-1]]
}
_CLAUSES = ("advcl", "relcl", "conj", "prep", "acl", "ccomp")
_ROLES = ("nsubj", "nsubjpass", "dobj", "pobj", "dative")
Edits = list[tuple[Span, str]]


def _span(word: Token) -> Span:
    return word.doc[word.i : word.i + 1]


def _clauses(doc: Doc) -> list[Span]:
    spans = [doc[word.left_edge.i : word.right_edge.i + 1] for word in doc if word.dep_ in _CLAUSES]
    return [span for span in spans if max(4, len(doc) / 4) <= len(span) <= len(doc) * 0.6]


def _swap_roles(doc: Doc, _: Doc, rng: random.Random) -> list[Edits]:
    phrases = [
        chunk
        for chunk in doc.noun_chunks
        if chunk.root.dep_ in _ROLES and chunk.root.pos_ != "PRON" and not chunk.root.conjuncts
    ]
    return [
        [(one, other.text), (other, one.text[0].lower() + one.text[1:] if common else one.text)]
        for one in phrases
        for other in phrases
        for common in [one[0].pos_ != "PROPN"]
        if one.start < other.start and one.root.lower_ != other.root.lower_
    ]


def _negate(doc: Doc, _: Doc, rng: random.Random) -> list[Edits]:
    if negations := [word for word in doc if word.dep_ == "neg" and word.i]:
        whole = {"ca": "can", "wo": "will"}
        return [
            [(doc[word.i - 1 : word.i + 1], whole.get(word.nbor(-1).lower_, word.nbor(-1).text))]
            for word in negations
        ]
    verbs = [word for word in doc if word.pos_ == "AUX" and word.tag_ not in ("VB", "VBG", "VBN")]
    short = ("is", "are", "was", "were", "do", "does", "did", "has", "have", "would", "should")
    return [
        [(_span(word), word.text + rng.choice([" not", "n't" if word.text in short else " never"]))]
        for word in verbs
    ]


def _change_number(doc: Doc, _: Doc, rng: random.Random) -> list[Edits]:
    return [
        [
            (
                _span(word),
                word.text[:at] + rng.choice("123456789".replace(digit, "")) + word.text[at + 1 :],
            )
        ]
        for word in doc
        for at, digit in enumerate(word.text)
        if digit.isdigit()
    ]


def _replace(doc: Doc, donor: Doc, kinds: tuple[str, ...]) -> list[Edits]:
    present = {word.lower_ for word in doc}
    new = [word for word in donor if word.lower_ not in present and word.is_alpha]
    return [
        [(_span(word), other.text)]
        for word in doc
        for other in new
        if word.pos_ in kinds and word.tag_ == other.tag_ and not (word.is_stop or other.is_stop)
    ]


def _change_name(doc: Doc, donor: Doc, _: random.Random) -> list[Edits]:
    return _replace(doc, donor, ("PROPN",))


def _change_word(doc: Doc, donor: Doc, _: random.Random) -> list[Edits]:
    return _replace(doc, donor, ("NOUN", "VERB", "ADJ"))


def _reverse_word(doc: Doc, _: Doc, rng: random.Random) -> list[Edits]:
    return [[(_span(word), _OPPOSITE[word.lower_])] for word in doc if word.lower_ in _OPPOSITE]


def _drop_clause(doc: Doc, _: Doc, rng: random.Random) -> list[Edits]:
    joined = ("CCONJ", "PUNCT")
    return [
        [(doc[span.start - (span.start > 0 and doc[span.start - 1].pos_ in joined) : span.end], "")]
        for span in _clauses(doc)
    ]


def _change_clause(doc: Doc, donor: Doc, _: random.Random) -> list[Edits]:
    return [
        [(span, other.text)]
        for span in _clauses(doc)
        for other in _clauses(donor)
        if span.root.dep_ == other.root.dep_
    ]


# Each way, its retention, and its weight. Those that few sentences allow weigh more.
_WAYS: list[tuple[Callable[[Doc, Doc, random.Random], list[Edits]], float, float]] = [
    (_swap_roles, CHANGED, 3),
    (_negate, CHANGED, 1.5),
    (_change_number, CHANGED, 8),
    (_change_name, CHANGED, 10),
    (_reverse_word, CHANGED, 2),
    (_change_word, 0.3, 1.2),
    (_change_clause, 0.3, 1),
    (_drop_clause, PARTIAL, 2.5),
]


def spoil(doc: Doc, donor: Doc, rng: random.Random) -> tuple[str, float] | None:
    """The spoilt sentence and its retention, if there is a way. `donor` lends wrong words."""
    ways = [(found, kept, weight) for way, kept, weight in _WAYS if (found := way(doc, donor, rng))]
    if not ways:
        return None
    ((found, retention, _),) = rng.choices(ways, [way[2] for way in ways])
    text = doc.text
    for span, new in reversed(rng.choice(found)):
        text = text[: span.start_char] + new + text[span.end_char :]
    text = " ".join(text.split()).lstrip(", ").replace(" .", ".").replace(" ?", "?")
    text = " ".join("I" if word == "i" else word for word in text.split())
    # Keep the capital, or its absence would give the label away.
    return (text[:1].upper() + text[1:] if doc.text[:1].isupper() else text), retention
