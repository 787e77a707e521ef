"""The prose of a post: the English sentences that its author wrote."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from whowrote.text.characters import plain_characters
from whowrote.text.code import code_lines
from whowrote.text.language import is_foreign
from whowrote.text.mapped import Mapped, Span
from whowrote.text.markdown import strip_markdown
from whowrote.text.sentences import split_sentences

_NOT_WORDS = re.compile(
    r"""^[ \t]*>.*                                  # a quote whose ">" was escaped
    | \(?(?:https?://|www\.)\S*[^\s.,;:!?]          # a URL, but not the full stop after it
    | (?<![\w/])(?:/?u/|@)[\w-]+[:,]? | _url_\d+_   # a user name; a data set's stand-in for a URL
    | [*`•\u200b]+ | (?<!\S)\#+(?!\S) | &(?:\#x200b|nbsp);  # markup that did not parse
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_WORD = re.compile(r"\w\S*")
_SKIPPED = re.compile(r"[^\W\d_]|```|\|")


@dataclass(frozen=True, slots=True)
class Prose:
    source: str
    """The text as sent."""
    mapped: Mapped
    sentences: list[Span]
    """Offsets into `mapped.text`."""
    words: int
    foreign: bool
    """Whether the text as a whole is in another language."""

    @property
    def texts(self) -> list[str]:
        return [self.mapped.text[start:end] for start, end in self.sentences]

    def sentences_in(self, span: Span) -> Span:
        """The run of sentences that start inside `span` of the text as sent."""
        first, last = (
            bisect_left(self.sentences, edge, key=lambda each: self.mapped.source(*each)[0])
            for edge in span
        )
        return first, last

    def starts_line(self, sentence: int) -> bool:
        start = self.sentences[sentence][0]
        return not sentence or "\n" in self.mapped.text[self.sentences[sentence - 1][1] : start]

    def skips_before(self, sentence: int) -> bool:
        """Whether words that were not read lie between this sentence and the one before it."""
        start = self.mapped.source(*self.sentences[sentence - 1])[1]
        end = self.mapped.source(*self.sentences[sentence])[0]
        return bool(_SKIPPED.search(self.source, start, end))


def extract_prose(text: str) -> Prose:
    """Read `text` as Markdown, of which plain text is a case."""
    mapped, code_words = strip_markdown(plain_characters(text))
    mapped = mapped.without(match.span() for match in _NOT_WORDS.finditer(mapped.text))
    mapped = mapped.without(code_lines(mapped.text))
    plain = mapped.text
    sentences = [span for span in split_sentences(plain) if not is_foreign(plain[slice(*span)])]
    words = sum(len(_WORD.findall(plain, *span)) for span in sentences)
    return Prose(text, mapped, sentences, max(0, words - code_words), is_foreign(plain))
