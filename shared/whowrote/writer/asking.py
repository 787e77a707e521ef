"""Checks on the text that a story or a draft is asked with."""

import re
from collections.abc import Callable

from pydantic import BeforeValidator
from pydantic_core import PydanticCustomError

from whowrote.text.language import is_foreign
from whowrote.writer.interface import encodable

MENDED = BeforeValidator(lambda value: encodable(value) if isinstance(value, str) else value)
_WORD = re.compile(r"[^\W\d_]{2,}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def english(fewest_words: int) -> Callable[[str], str]:
    """A validator that gives the text as one line."""

    def check(text: str) -> str:
        if is_foreign(text):
            raise PydanticCustomError("not_english", "It must be English prose")
        if len(_WORD.findall(text)) < fewest_words:
            needed = f"{fewest_words} words" if fewest_words > 1 else "one word"
            raise PydanticCustomError("too_few_words", f"It needs at least {needed}")
        return one_line(text)

    return check
