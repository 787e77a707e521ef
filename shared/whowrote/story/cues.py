"""How the adapter is prompted. A small model forgets a heading within a paragraph, so cues in the
running text, which readers never see, name the next turn of the plot or the next anchor."""

import re
from collections.abc import Sequence

from whowrote.story.result import Verdict
from whowrote.writer.asking import one_line

ENDING = "ending"
# Each turn of the plot, and the share of the story's words after which it comes.
BEATS: dict[Verdict, dict[str, float]] = {
    "YTA": {"I act selfishly": 0.22, "I hurt them, and make excuses": 0.55, ENDING: 0.84},
    "NTA": {"they treat me unfairly": 0.22, "I stand up for myself": 0.55, ENDING: 0.84},
}
_ROLES = {"YTA": "I was in the wrong", "NTA": "I did nothing wrong"}
CUE_MARKS = re.compile(r"[<>]")


def _plain(text: str) -> str:
    return one_line(CUE_MARKS.sub(" ", text))


def heading(title: str, verdict: Verdict, anchors: Sequence[str]) -> str:
    listed = f"Phrases: {'; '.join(map(_plain, anchors))}\n" if anchors else ""
    return f"{listed}Verdict: {verdict}, {_ROLES[verdict]}\nTitle: {_plain(title)}\nStory:"


def beat_cue(beat: str) -> str:
    return f" <{beat}>"


def anchor_cue(anchors: Sequence[str]) -> str:
    return f" <use: {'; '.join(map(_plain, anchors))}>" if anchors else ""


def uses(text: str, anchor: str) -> bool:
    """Whether the anchor stands in `text` as whole words, in any case, or as their plural."""
    text, anchor = (_plain(each).replace("’", "'").casefold() for each in (text, anchor))
    return bool(re.search(rf"(?<!\w){re.escape(anchor)}(?:e?s)?(?!\w)", text))
