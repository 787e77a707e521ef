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
