"""Undo the character tricks that disguise a text: what reads alike is scored alike."""

import re
import unicodedata
from functools import lru_cache

from whowrote.text.mapped import Mapped

# Cyrillic, Greek, Armenian and phonetic letters that fonts draw like the Latin one.
_TWINS = {
    "a": "аαɑ", "c": "сϲᴄ", "d": "ԁ", "e": "еҽ", "g": "ɡց", "h": "һհ", "i": "іιı", "j": "јϳ",
    "k": "κ", "l": "ӏ", "n": "ո", "o": "оοօᴏ", "p": "рρ", "q": "ԛ", "s": "ѕꜱ", "u": "υս",
    "v": "νѵᴠ", "w": "ԝѡᴡ", "x": "хχ", "y": "уүγ", "z": "ᴢ",
    "A": "АΑ", "B": "ВΒ", "C": "СϹ", "E": "ЕΕ", "H": "НΗ", "I": "ІΙӀ", "J": "Ј", "K": "КΚ",
    "M": "МΜ", "N": "Ν", "O": "ОΟ", "P": "РΡ", "S": "Ѕ", "T": "ТΤ", "X": "ХΧ", "Y": "УҮΥ",
    "Z": "Ζ",
    "'": "‘’‚‛ʼ′´", '"': "“”„‟«»″", "-": "‐‑−",
    "\n": "\r\v\f\x85\u2028\u2029", " ": "\u2800",
}  # fmt: skip
_PLAIN = {twin: plain for plain, twins in _TWINS.items() for twin in twins}
_UNUSUAL = re.compile(r"\r\n|[^\n\t -~]")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"


@lru_cache(maxsize=8192)
def _plain(character: str) -> str:
    """The one ordinary character that `character` reads as, or "" if it is invisible."""
    if character in _PLAIN:
        return _PLAIN[character]
    category = unicodedata.category(character)
    if category in ("Cf", "Cc", "Cs", "Mn") or character in _BLANK_LETTERS:
        return ""
    if category == "Zs":
        return " "
    folded = unicodedata.normalize("NFKC", character)
    return _PLAIN.get(folded, folded) if len(folded) == 1 else character


def plain_characters(text: str) -> Mapped:
    """Drop invisible characters, and make look-alikes, quotes, spaces and line ends plain."""
    invisible = []

    def replace(match: re.Match[str]) -> str:
        start, found = match.start(), match[0]
        if found == "\r\n" or not _plain(found):
            invisible.append((start, start + 1))
            return found
        return _plain(found)

    return Mapped.of(_UNUSUAL.sub(replace, text)).without(invisible)
