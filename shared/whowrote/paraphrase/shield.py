"""Show a model what it must copy as short spans in backticks, and put the originals back."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from whowrote.text.mapped import Span

QUOTED = re.compile(r"`([^`]+)`")
_LINK = re.compile(r"!?\[([^\]]*)\]")
_LABEL_CHARACTERS = 40


def whole_words(words: Iterable[str]) -> re.Pattern[str]:
    """Matches any of `words`, in either case, but not inside a longer word."""
    choices = sorted({word.strip() for word in words} - {""}, key=len, reverse=True)
    pattern = "|".join(r"\s+".join(map(re.escape, each.split())) for each in choices)
    return re.compile(rf"(?<!\w)(?:{pattern or '(?!)'})(?!\w)", re.IGNORECASE)


def _label(original: str) -> str:
    link = _LINK.match(original)
    label = " ".join((link[1] if link else original).replace("`", "").strip("*~").split())
    if not link and label.lstrip("<").startswith(("http", "www.")) and not original.startswith("`"):
        return "this link"
    return label if 0 < len(label) <= _LABEL_CHARACTERS else "this"


@dataclass(frozen=True, slots=True)
class Shielded:
    text: str
    originals: dict[str, str]
    """By label."""

    def restore(self, rewrite: str) -> str | None:
        """None if the rewrite has lost, changed, repeated or made up a span."""
        for label in self.originals:
            if f"`{label}`" not in rewrite:  # Models often copy the words but not the backticks.
                bare = rf"(?<![\w`]){re.escape(label)}(?![\w`])"
                rewrite = re.sub(bare, r"`\g<0>`", rewrite, count=1)
        spans = [Counter(QUOTED.findall(each)) for each in (rewrite, self.text)]
        if spans[0] != spans[1] or rewrite.count("`") != self.text.count("`"):
            return None
        return QUOTED.sub(lambda span: self.originals[span[1]], rewrite)


def shield(sentence: str, fixed: Sequence[Span], keep: re.Pattern[str]) -> Shielded:
    spans = sorted([*fixed, *(match.span() for match in keep.finditer(sentence))], key=_outer_first)
    pieces, done = [], 0
    plain = sentence.replace("`", "'")  # Outside code, a backtick is a mistyped apostrophe.
    originals: dict[str, str] = {}
    for start, end in spans:
        if start < done:
            continue
        original = sentence[start:end]
        label = stem = _label(original)
        while originals.setdefault(label, original) != original:
            label = f"{stem} {len(originals) + len(label) - len(stem)}"
        pieces += [plain[done:start], f"`{label}`"]
        done = end
    return Shielded(" ".join("".join([*pieces, plain[done:]]).split()), originals)


def _outer_first(span: Span) -> Span:
    return span[0], -span[1]
