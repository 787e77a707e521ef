"""Changes to a text that say nothing about its author, and so must not change its verdict."""

import random
import re
from collections.abc import Callable, Sequence

from whowrote import Detector
from whowrote.text import extract_prose
from whowrote_training.detector.era import RECENT
from whowrote_training.evaluate.measures import Case, Share
from whowrote_training.scoring import detect_all

Change = Callable[[str, random.Random], str]
_LOOK_ALIKES = dict(zip("aceiopxyAEOT", "асеіорхуАЕОТ", strict=True))
_ASIDES = ("in 2026", "with ChatGPT", "for AI agents", "like an LLM", "since GPT-5", "using Claude")


def _between_words(text: str, rng: random.Random, chance: float, make: Callable[[], str]) -> str:
    return re.sub(
        r"(?<=[a-z,]) (?=[a-z])", lambda _: make() if rng.random() < chance else " ", text
    )


def _zero_width(text: str, rng: random.Random) -> str:
    return "".join(each + rng.choice(("\u200b", "\u200d", "\u2060", "", "", "")) for each in text)


def _look_alikes(text: str, rng: random.Random) -> str:
    return "".join(_LOOK_ALIKES.get(each, each) if rng.random() < 0.5 else each for each in text)


def _odd_spacing(text: str, rng: random.Random) -> str:
    spaced = _between_words(text, rng, 0.3, lambda: rng.choice(("  ", "\u00a0", "\u2009", " \t")))
    return spaced.replace("\n", "\r\n")


def _curly_quotes(text: str, _: random.Random) -> str:
    opened = re.sub(r'(?<!\S)"', "“", re.sub(r"(?<!\S)'", "‘", text))
    return opened.replace('"', "”").replace("'", "’")


def _add_markup(text: str, rng: random.Random) -> str:
    forms = ("**{}**", "*{}*", "[{}](https://example.com/page)")
    return re.sub(
        r"(?<=[a-z] )[a-z]{4,}(?= [a-z])",
        lambda word: rng.choice(forms).format(word[0]) if rng.random() < 0.15 else word[0],
        text,
    )


def _recent_words(text: str, rng: random.Random) -> str:
    ends = [match.start() for match in re.finditer(r"(?<=[a-z])[.,] ", text)]
    for at in sorted(rng.sample(ends, min(2, len(ends))), reverse=True):
        text = f"{text[:at]} {rng.choice(_ASIDES)}{text[at:]}"
    return text


CHANGES: dict[str, Change] = {
    "Zero-width characters": _zero_width,
    "Look-alike letters": _look_alikes,
    "Lower case": lambda text, _: text.lower(),
    "Odd spacing and Windows line ends": _odd_spacing,
    "Curly quotes": _curly_quotes,
    "Bold, italics and links added": _add_markup,
    "Line breaks added": lambda text, rng: _between_words(text, rng, 0.1, lambda: "\n"),
    "Markup and line breaks removed": lambda text, _: " ".join(extract_prose(text).texts),
    "Recent words put in": _recent_words,
}


def audit(
    detector: Detector, groups: Sequence[Sequence[Case]], seed: int
) -> list[tuple[str, list[Share], int]]:
    """For each change: the share of each group flagged, and how many flags came or went."""
    unchanged = [Share.of(case.result.flagged for case in group) for group in groups]
    lines = [("None", unchanged, 0)]
    for name, change in CHANGES.items():
        rng, shares, flips = random.Random(seed), [], 0
        for group in groups:
            results = detect_all(detector, [change(case.row.text, rng) for case in group], name)
            shares.append(Share.of(result.flagged for result in results))
            flips += sum(a.flagged != b.result.flagged for a, b in zip(results, group, strict=True))
        lines.append((name, shares, flips))
    return lines


def about_ai(people: Sequence[Case]) -> list[Case]:
    return [case for case in people if RECENT.search(case.row.text)]
