"""A text that grows by whole sentences, up to a number of words, and does not repeat itself."""

import re
from collections.abc import Generator, Sequence
from contextlib import closing
from threading import Event

from whowrote.text.sentences import ends_sentence, split_sentences
from whowrote.writer.interface import Message, Sampling, Writer, WriterError

_WORD = re.compile(r"[\w'’]+")
_REPEATED_RUN = 4
_WORDS_FOR_A_REPEAT = 80  # Keeps the share of repeated runs under 1.3%.
_HEADING = re.compile(r"\A\s*(?:#.*|\*\*.*\*\*:?|Title:.*)\n")


def runs(text: str, length: int) -> list[tuple[str, ...]]:
    """Each stretch of `length` words, without case or punctuation."""
    words = _WORD.findall(text.lower())
    return list(zip(*(words[at:] for at in range(length)), strict=False))


def repeated_runs(text: str) -> tuple[int, int]:
    """How many of the text's runs of four words came before, and how many runs it has."""
    found = runs(text, _REPEATED_RUN)
    return len(found) - len(set(found)), len(found)


class Composition:
    """Each sentence comes with the white space before it."""

    def __init__(self, max_words: int) -> None:
        self.max_words = max_words
        self.text = ""
        self.words = 0

    def has_room_for(self, sentence: str) -> bool:
        return self.words + len(sentence.split()) <= self.max_words

    def takes(self, sentence: str) -> bool:
        repeats = repeated_runs(self.text + sentence)[0]
        return self.has_room_for(sentence) and repeats <= self.words // _WORDS_FOR_A_REPEAT

    def add(self, sentence: str) -> str:
        """Returns what the text grew by."""
        gap = "\n\n" if "\n" in sentence.removesuffix(sentence.lstrip()) else " "
        words = sentence.split()
        more = gap * bool(self.text) + " ".join(words)
        self.text += more
        self.words += len(words)
        return more


def reply_by_sentence(
    writer: Writer, chat: Sequence[Message], sampling: Sampling, cancel: Event | None
) -> Generator[str, None, None]:
    """A chat model's reply, without its headings or a last sentence that was cut off."""
    held = ""
    with closing(writer.write([chat], sampling, cancel)) as pieces:
        for piece in pieces:
            if piece.finish == "refused":
                raise WriterError("The writer's model declined to write this.")
            held = _HEADING.sub("\n", held + piece.text)
            done = 0
            for _, end in split_sentences(held)[:-1]:
                if ends_sentence(held[done:end]):
                    yield held[done:end]
                done = end
            held = held[done:]
    if ends_sentence(held.rstrip()):
        yield held.rstrip()
