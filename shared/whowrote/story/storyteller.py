"""Write a story from a title, a verdict and anchors."""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from pathlib import Path
from threading import Event

from whowrote.story import cues
from whowrote.story.decency import SEXUAL
from whowrote.story.result import DEFAULT_WORDS, NOTICE, Premise, Story, Verdict
from whowrote.writer.composition import Composition, reply_by_sentence
from whowrote.writer.interface import Message, Page, Sampling, Tuned, Writer, WriterError

SHIPPED = Path(__file__).parents[1] / "models" / "story"
ADAPTER = "adapter.npz"
_TEMPERATURE = 0.6
_TRIES = 6
_ANCHOR_TRIES = 2
_ASKS = 3  # Sentences in which an anchor is asked for, before it is given up.
# The plot is paced for this share of `max_words`, so that its ending has room.
_PACE = 0.7
_LONGEST_PLOT = 400  # Words. Past that, the model rambles.
_LAST_ANCHOR_AT = 0.65
_PLOTS = {
    "YTA": "The narrator is clearly in the wrong, and makes excuses without seeing it.",
    "NTA": "The narrator is clearly not in the wrong, and is treated unfairly.",
}


class Storyteller:
    """`model` is a folder that `whowrote-train story` wrote. A writer that cannot take its adapter
    is given instructions instead."""

    def __init__(self, writer: Writer, model: Path | None = None) -> None:
        self._writer, self._adapter = writer, (model or SHIPPED) / ADAPTER

    def tell(
        self,
        title: str,
        verdict: Verdict,
        anchors: Sequence[str] = (),
        max_words: int = DEFAULT_WORDS,
        seed: int | None = None,
    ) -> Story:
        return finished("".join(self.stream(title, verdict, anchors, max_words, seed)), anchors)

    def stream(
        self,
        title: str,
        verdict: Verdict,
        anchors: Sequence[str] = (),
        max_words: int = DEFAULT_WORDS,
        seed: int | None = None,
        cancel: Event | None = None,
    ) -> Generator[str, None, None]:
        """The story's text, a sentence at a time."""
        asked = Premise(title=title, verdict=verdict, anchors=list(anchors), max_words=max_words)
        title, anchors = asked.title, asked.anchors
        story, cancel = Composition(max_words), cancel or Event()
        sampling = Sampling(200 + 2 * max_words, _TEMPERATURE, seed=seed)
        if self._writer.takes(self._adapter):
            opening = Tuned(self._adapter, cues.heading(title, verdict, anchors))
            if page := self._writer.open(opening, sampling, cancel):
                yield from _guided(page, story, verdict, anchors)
        else:
            chat = _instructions(title, verdict, anchors, max_words)
            with closing(reply_by_sentence(self._writer, chat, sampling, cancel)) as sentences:
                for sentence in sentences:
                    if not story.has_room_for(sentence):
                        break
                    if not SEXUAL.search(sentence):
                        yield story.add(sentence)
        if not (story.text or cancel.is_set()):
            raise WriterError("The writer found no story for this. Try another title or length.")


def finished(text: str, anchors: Sequence[str]) -> Story:
    unused = [each for each in anchors if not cues.uses(text, each)]
    return Story(text=text, unused_anchors=unused, notice=NOTICE)


def _guided(
    page: Page, story: Composition, verdict: Verdict, anchors: Sequence[str]
) -> Generator[str, None, None]:
    plot = min(_PACE * story.max_words, _LONGEST_PLOT)
    beats = dict(cues.BEATS[verdict])
    due = {each: _LAST_ANCHOR_AT * (at + 0.5) / len(anchors) for at, each in enumerate(anchors)}

    def may_begin(text: str) -> bool:
        early = _asks_readers(text) and cues.ENDING in beats
        unfit = early or SEXUAL.search(text) or cues.CUE_MARKS.search(text)
        return story.takes(text) and not unfit

    asked: Counter[str] = Counter()
    stuck = False
    while True:
        # Cues come half a sentence early, since they can only stand between sentences.
        reached = (story.words + 8) / plot
        wanted = [each for each, at in due.items() if at <= reached and asked[each] < _ASKS][:2]
        beat = next((each for each, at in beats.items() if at <= reached or stuck), None)
        if beat and (stuck or not (beat == cues.ENDING and wanted)):
            page.add(cues.beat_cue(beat))
            del beats[beat]
        asked.update(wanted)
        sentence = _with_anchors(page, wanted, may_begin) if wanted else None
        if sentence is None:
            sentence = page.sentence(may_begin, lambda text: bool(text) or not beats, _TRIES)
        stuck = not sentence  # The next turn of the plot gives the model something new to say.
        if sentence:
            yield story.add(sentence)
            due = {each: at for each, at in due.items() if not cues.uses(sentence, each)}
        if not beats and (not sentence or _asks_readers(sentence)):
            return


def _asks_readers(sentence: str) -> bool:
    """A question outside quotation marks. It reads as the end, so nothing may follow it."""
    return sentence.endswith("?")


def _with_anchors(
    page: Page, wanted: Sequence[str], may_begin: Callable[[str], bool]
) -> str | None:
    page.add(cues.anchor_cue(wanted))
    return page.sentence(
        may_begin, lambda text: any(cues.uses(text, each) for each in wanted), _ANCHOR_TRIES
    )


def _instructions(title: str, verdict: Verdict, anchors: Sequence[str], most: int) -> list[Message]:
    task = (
        "You write fictional posts for r/AmItheAsshole: first person, everyday words, a few short"
        f" paragraphs, about {round(_PACE * most)} words and never over {most}. {_PLOTS[verdict]}"
        " Do not state the verdict. No sexual content, title, Markdown, EDIT or UPDATE."
        " Reply with the story alone."
    )
    listed = f"\nUse each of these phrases word for word: {'; '.join(anchors)}" if anchors else ""
    return [Message("system", task), Message("user", f"Title: {title}{listed}")]
