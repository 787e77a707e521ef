"""What stands in for the parts of a paper that a model must not invent.

These rules work on plain text and can be applied twice, so papers from any source can share them.
"""

import re

CITE = "_cite_"
REF = "_ref_"
URL = "_url_"
CODE = "_code_"
EQ = "_eq_"
INLINE_EQ = "_inline_eq_"
NUMBER = "N"

_ADDRESS = re.compile(r"\b(?:(?:https?|ftp)://|www\.)[^\s<>\"]*[\w/]")
_NAME_OR_NUMBER = re.compile(
    r"""
    (?P<name> [^\W\d_]\w*+ (?:(?<=\d)\.\d+)*+ | [1-4]D\w*+ )  # word2vec, v1.2, 3D
    | 0x[0-9a-fA-F]+
    | (?: \d++ (?:,\d{3}(?!\d))*+ (?:\.\d+)*+ | (?<![^\s(=])\.\d+ )  # 1,000.5, 1.2.3, .05
      (?:[eE][-+]?\d+)?
      (?: (?P<ordinal>st|nd|rd|th)\b | (?P<times>x\d++)++ | (?P<unit>(?![sx]\b)[^\W\d_]++) )?
    """,
    re.VERBOSE,
)


def _mask(match: re.Match[str]) -> str:
    if match["name"]:
        return match[0]
    if match["ordinal"]:
        return f"{NUMBER}th"
    if match["times"]:
        return " x ".join(NUMBER * (match[0].count("x") + 1))
    return f"{NUMBER} {match['unit']}" if match["unit"] else NUMBER


def mask_numbers(text: str) -> str:
    """Numbers become `N`. Digits inside a name stay: "word2vec ran 2.5h" is "word2vec ran N h"."""
    return _NAME_OR_NUMBER.sub(_mask, text)


def mask(text: str) -> str:
    """Placeholders for all that plain text shows: web addresses and numbers."""
    return mask_numbers(_ADDRESS.sub(URL, text))


_SURNAME = r"(?:(?:van|von|de|der) )?[A-ZÀ-Þ][\w'’-]{1,30}"
_AUTHORS = rf"{_SURNAME}(?:,? et\.? al\b\.?|(?:, {_SURNAME}){{0,4}},? (?:and|&) {_SURNAME})?"
_YEAR = r"(?:19|20)\d\d[a-z]?"
_CITATION = re.compile(
    rf"""\\cite\w{{0,9}}\{{[^}}]{{0,300}}\}}|\[\d+(?:[,;–-] ?\d+)*\]"""
    rf"|[(\[][^()\[\]]{{0,200}}?\b{_AUTHORS},? {_YEAR}[^()\[\]]{{0,200}}[)\]]"
    rf"|\b{_AUTHORS},? [(\[]{_YEAR}(?:[,;] ?{_YEAR})*[)\]]|\b{_SURNAME} et\.? al\b\.?"
)
_DISPLAYED = re.compile(r"\$\$[^$]{1,500}\$\$|\\\[.{1,500}?\\\]", re.DOTALL)
_INLINE = re.compile(r"\$(?![\s\d])[^$\n]{1,200}(?<!\s)\$|\\\(.{1,200}?\\\)")
_POINTER = re.compile(r"\b(Table|Figure|Fig\.|Section|Equation|Eq\.) \(?(?:\d+(?:\.\d+)*)\)?")


def mask_typed(text: str) -> str:
    """`mask`, and also citations, maths and cross-references as people and chat models type them:
    "Lee et al. (2019) [3] use $x$ in Table 2"."""
    text = _INLINE.sub(INLINE_EQ, _DISPLAYED.sub(EQ, _CITATION.sub(CITE, text)))
    return mask(_POINTER.sub(rf"\1 {REF}", text))
