"""The model card: what the translation model is, how it measures, and whom to credit."""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path

from whowrote.translation.model import Model
from whowrote_training.evaluate.report import table
from whowrote_training.translation import t5

_HERE = Path(__file__).parent
_WMT = (
    "WMT organisers, translators and participants (Akhbardeh et al. 2021; Kocmi et al. 2022, 2023)"
)
_CREDITS = {
    "cornell": ["Yoav Artzi, Cornell (the copy in nayaknishant/quicktask)", "None stated"],
    "wmt": [
        f"{_WMT}; Freitag et al. 2021",
        "None stated; Apache-2.0 for the TED talks' repository",
    ],
    "wmt_system": [_WMT, "None stated"],
}
_TEST = """
### The test splits

No choice was made on these rows. They were scored once, by the saved model through the library.

{test}

{test runs}
"""


def _credits(names: Iterable[str]) -> str:
    posts = tomllib.loads((_HERE.parent / "detector" / "credits.toml").read_text(encoding="utf-8"))
    rows = []
    for name in names:
        starts = [start for start in posts if name.startswith(start)]
        credit = posts[max(starts, key=len)] if starts else ["Not recorded", ""]
        rows.append([f"`{name}`", *_CREDITS.get(name, credit)])
    return table(["Source", "Credit", "Licence"], rows)


def write_card(
    folder: Path,
    tables: Mapping[str, str],
    data: Iterable[str],
    base: str,
    lessons: int,
    letters_seen: Mapping[str, float],
) -> None:
    text = (_HERE / "card.md").read_text(encoding="utf-8")
    filled = text.format_map(
        {
            **tables,
            "name": Model.load(folder).name,
            "test": _TEST.format_map(tables) if "test" in tables else "",
            "base": base,
            "lessons": f"{lessons:,}",
            "older_share": f"{t5.OLDER_SHARE:.0%}",
            "layers": t5.TOP_LAYERS,
            "tokens": t5.MAX_TOKENS,
            "letters": ", ".join(f"{pair} {share:.0%}" for pair, share in letters_seen.items()),
            "credits": _credits(data),
        }
    )
    (folder / "README.md").write_text(filled, encoding="utf-8")
