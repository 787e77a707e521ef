"""The model card: what a detector is, what it learnt from, and whom to credit."""

import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from whowrote.detect.folder import CARD, Settings
from whowrote_training.detector.corpus import Post

_CREDITS = Path(__file__).with_name("credits.toml")


def _sources(posts: Sequence[Post]) -> str:
    credits = tomllib.loads(_CREDITS.read_text(encoding="utf-8"))
    counts = Counter((post.source, post.ai) for post in posts)
    lines = ["| Source | People | AI | Credit | Licence |", "| --- | --: | --: | --- | --- |"]
    for source in sorted({post.source for post in posts}):
        known = [prefix for prefix in credits if source.startswith(prefix)]
        credit, licence = credits[max(known, key=len)] if known else ("Not recorded", "")
        people, models = counts[source, False], counts[source, True]
        lines.append(f"| `{source}` | {people:,} | {models:,} | {credit} | {licence} |")
    return "\n".join(lines)


def write_card(folder: Path, settings: Settings, posts: Sequence[Post], encoder: str) -> None:
    bands = "; ".join(
        f"{band.posts:,} from {band.from_words} words" for band in settings.calibration.bands
    )
    text = f"""# {settings.name}

Marks passages of English forum prose that a language model is likely to have written. A flag is a
reason to look closer. It is no proof, and should never be the only ground for acting against
someone.

| | |
| --- | --- |
| Encoder | {encoder}. It labels each token, with int8 weights. |
| Second model | A linear SVM over hashed runs of 1 to 4 tokens |
| Reads | Lower-cased prose, with no markup, links, code, quotes or line breaks |
| Thresholds | From people's posts in `dev`, by length: {bands} |
| Licence | The project's for our changes; the base model keeps its own |

`whowrote-train evaluate` measures a model. For the one that whowrote ships, the figures and the
known limits are in the project's `docs/accuracy.md`.

## Data

Counts are of the posts used, which have enough English prose and one author. Forum text belongs to
its authors, and none of it is in this folder. Licences are as each source states them.

{_sources(posts)}
"""
    (folder / CARD).write_text(text, encoding="utf-8")
