"""Draft a paper's sections from its abstract."""

import re
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from threading import Event

from whowrote.paper import prompts
from whowrote.paper.placeholders import mask_typed
from whowrote.paper.result import HEADINGS, NOTICE, Brief, Draft, Kind, Section
from whowrote.writer.composition import Composition, reply_by_sentence, runs
from whowrote.writer.interface import Page, Sampling, Tuned, Writer, WriterError

SHIPPED = Path(__file__).parents[1] / "models" / "paper"
MOST_WORDS = 300
_FEWEST_WORDS = 50
# No paragraph begins past this. With the abstract used up, the model starts to contradict it.
_ENOUGH_WORDS = 140
_TEMPERATURE = 0.5
_TRIES = 6
_COPIED_RUN = 12
# LaTeX, HTML, Markdown, and placeholders that are not ours.
_DEBRIS = re.compile(r"[\\{}<>\[\]$#*|\ufffd]|(?<!\S)_(?!(?:cite|ref|url|code|eq|inline_eq)_)")
# A doubled word, or the gap of a lost citation ("as shown in, where").
_SLIP = re.compile(r"\b([a-z]+) \1\b|\b(?:in|by|of)[,.]")


class Drafter:
    """`model` is a folder that `whowrote-train papers` wrote. A writer that cannot take its
    adapters is given instructions instead."""

    def __init__(self, writer: Writer, model: Path | None = None) -> None:
        self._writer, self._folder = writer, model or SHIPPED

    def draft(self, abstract: str, section: Section, seed: int | None = None) -> Draft:
        return finished("".join(self.stream(abstract, section, seed)))

    def stream(
        self, abstract: str, section: Section, seed: int | None = None, cancel: Event | None = None
    ) -> Generator[str, None, None]:
        """The draft's text, a sentence at a time."""
        abstract = mask_typed(Brief(abstract=abstract, section=section).abstract)
        sampling, cancel = Sampling(2 * MOST_WORDS, _TEMPERATURE, seed=seed), cancel or Event()
        if section != "all":
            yield from self._section(abstract, section, sampling, cancel)
            return
        for at, (kind, heading) in enumerate(HEADINGS.items()):
            yield "\n\n" * bool(at) + f"## {heading}\n\n"
            yield from self._section(abstract, kind, sampling, cancel)

    def _adapter(self, name: str) -> Path:
        return self._folder / f"{name}.npz"

    def _section(
        self, abstract: str, kind: Kind, sampling: Sampling, cancel: Event
    ) -> Generator[str, None, None]:
        draft, reader = Composition(MOST_WORDS), self._adapter(prompts.READER)
        if self._writer.takes(reader):
            writer = prompts.writer_of(kind, lambda each: self._adapter(each).is_file())
            opening = Tuned(self._adapter(writer), prompts.section_opening(kind))
            read = Tuned(reader, prompts.abstract_text(abstract))
            if page := self._writer.open(opening, sampling, cancel, after=read):
                yield from _guided(page, draft, abstract)
        else:
            chat = prompts.instructions(abstract, kind, MOST_WORDS)
            with closing(reply_by_sentence(self._writer, chat, sampling, cancel)) as sentences:
                for sentence in map(mask_typed, sentences):
                    if not draft.has_room_for(sentence):
                        break
                    if draft.takes(sentence):
                        yield draft.add(sentence)
        if not (draft.text or cancel.is_set()):
            raise WriterError(f"The writer found nothing to say for {HEADINGS[kind]}. Try again.")


def finished(text: str) -> Draft:
    return Draft(text=text, notice=NOTICE)


def _guided(page: Page, draft: Composition, abstract: str) -> Generator[str, None, None]:
    in_abstract = set(runs(abstract, _COPIED_RUN))

    def may_begin(text: str) -> bool:
        fresh = in_abstract.isdisjoint(runs(text, _COPIED_RUN))
        clean = not (_DEBRIS.search(text) or _SLIP.search(text))
        return fresh and clean and draft.takes(mask_typed(text))

    def is_good(text: str) -> bool:
        return bool(text) or draft.words >= _FEWEST_WORDS

    while sentence := page.sentence(may_begin, is_good, _TRIES):
        if "\n" in sentence and draft.words >= _ENOUGH_WORDS:
            return
        yield draft.add(mask_typed(sentence))
