"""The groups of rows that are reported apart."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from whowrote_training.evaluate.measures import Case


class Slice(NamedTuple):
    name: str
    label: str
    holds: Callable[[Case], bool]
    split: str = ""
    """Where its headline figure comes from."""
    target: float = 0
    baseline: str = ""
    """A word n-gram SVM's figure, with one threshold that flags 0.2% of forum people in `dev`."""

    def pick(self, cases: Sequence[Case]) -> list[Case]:
        return [case for case in cases if case.row.label == self.label and self.holds(case)]


def _band(low: int, high: float) -> Callable[[Case], bool]:
    return lambda case: case.row.on_forum and low <= case.result.words < high


def _from(*prefixes: str) -> Callable[[Case], bool]:
    return lambda case: case.row.source.startswith(prefixes)


def _polished(case: Case) -> bool:
    return case.result.words >= 150 and case.row.polished


FORUM_PEOPLE = Slice(
    "People on Reddit and Stack Exchange", "human", _band(0, float("inf")), "test", 0.002, "0.28%"
)
_ADVICE = _from("reddit_advice", "reddit_aita_8models")
HEADLINES = (
    FORUM_PEOPLE,
    Slice("Those of 30 to 59 words", "human", _band(30, 60), "test", 0.002),
    Slice("Those of 60 to 149 words", "human", _band(60, 150), "test", 0.002),
    Slice("Those of 150 or more words", "human", _band(150, float("inf")), "test", 0.002),
    Slice("People's long posts with lists or headings", "human", _polished, "test", 0.005),
    Slice("English learners", "human", _from("learner_"), "unseen", 0.005, "0.18%"),
    Slice("AI Stack Overflow answers", "ai", _from("so_"), "unseen", 0.95, "57%"),
    Slice("AI advice", "ai", _ADVICE, "unseen", 0.95, "92%"),
    Slice("Chatbot answers", "ai", _from("alpaca_eval"), "unseen", 0.95, "73%"),
    Slice("Agents' forum", "ai", _from("moltbook_"), "unseen", 0.8, "65%"),
    Slice("Casual personas", "ai", _from("reddit_llmprivacy"), "unseen", 0.8, "27%"),
    Slice("Current-model mirrors", "ai", _from("forum_mirrors"), "test", 0.8, "34%"),
)


def by_source(cases: Sequence[Case]) -> dict[str, list[Case]]:
    sources: dict[str, list[Case]] = {}
    for case in cases:
        sources.setdefault(case.row.source, []).append(case)
    return dict(sorted(sources.items()))


def with_label(cases: Sequence[Case], label: str) -> list[Case]:
    return [case for case in cases if case.row.label == label]
