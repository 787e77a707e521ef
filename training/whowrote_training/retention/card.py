"""The model card: what the retention model is, how it measures, and whom to credit."""

import json
from collections.abc import Mapping
from pathlib import Path

from whowrote_training.retention.base import BASE
from whowrote_training.retention.measure import Figures

CARD, FIGURES = "README.md", "figures.json"
_MADE = ("Made from the other pairs", "As their sources")
_WRITTEN = ("Model-written for this project by Claude, from forum sentences", "MIT")
_WMT = (
    "WMT organisers, translators and participants (Akhbardeh et al. 2021; Kocmi et al. 2022, 2023)"
)
_CREDITS = {
    "stsb": ("Cer et al. 2017; Philip May", "Scores CC BY-SA 4.0; texts as their sources"),
    "paws": ("Zhang, Baldridge and He 2019; Google LLC", "None stated"),
    "quora": ("Quora (Iyer, Dandekar and Csernai 2017)", "None stated"),
    "parabank2": ("Hu et al. 2019; Bandel et al. 2022", "Apache-2.0 for the copy used"),
    "minimal": ("Patel, Choshen and Abend 2022", "None stated"),
    "wmt_human": (_WMT, "None stated"),
    "wmt_system": (_WMT, "None stated"),
    "rewrites_good": _WRITTEN,
    "rewrites_wrong": _WRITTEN,
    **dict.fromkeys(["spoilt", "slips", "near_questions", "unrelated", "retyped"], _MADE),
}


def _row(*cells: object) -> str:
    shown = ["" if c is None else f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells]
    return f"| {' | '.join(shown)} |"


def figures_table(figures: Mapping[str, Figures]) -> str:
    rows = [
        _row(name, f"{f.pairs:,}", f.mse, f.pearson, f.auc, f.faithful_mean, f.wrong_mean)
        for name, f in figures.items()
    ]
    head = _row("Data", "Pairs", "MSE", "Pearson", "AUC", "Mean, faithful", "Mean, wrong")
    return "\n".join([head, _row("---", *["--:"] * 6), *rows])


def _thresholds(forum: Figures | None) -> str:
    if not forum or not forum.cuts:
        return ""
    rows = "\n".join(_row(*cut.model_dump().values()) for cut in forum.cuts)
    return f"""
`rewrites` are model-written rewrites of forum sentences that were kept from training: three
faithful ones for each subtly wrong one. With more wrong ones among them, precision is lower.

| Threshold | Faithful kept | Wrong kept | Precision | Mean score of those kept |
| --: | --: | --: | --: | --: |
{rows}
"""


def write_card(folder: Path, figures: Mapping[str, Figures], seen: Mapping[str, int]) -> None:
    record = {name: each.model_dump(exclude_none=True) for name, each in figures.items()}
    (folder / FIGURES).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
    sources = "\n".join(
        _row(f"`{name}`", f"{count:,}", *_CREDITS.get(name, ("Not recorded", "")))
        for name, count in sorted(seen.items())
    )
    text = f"""# Retention model

Scores how much of one English text's meaning another keeps, from 0 to 1. Related statements score
in the middle, as in STS-B. Swapped roles, a negation, or a changed number or name score low, however
alike the words. It does not judge fluency or truth, and it misses some small changes of meaning:
one name in a code span changed for a similar one can still score 0.8.

| | |
| --- | --- |
| Base | `{BASE}`: Microsoft's DeBERTaV3 (MIT), trained on SNLI and MultiNLI by the Sentence Transformers project (Apache-2.0) |
| Our changes | 4-bit weights, a smaller vocabulary, and trained low-rank adapters |
| Long texts | Halved in step until each pair of parts fits. The score is the geometric mean of the parts' average and the worst part. Moving sentences far lowers it. |
| Licence | The project's for our changes; the base keeps its own, in `LICENSE-base` |

## Figures

From `whowrote-train retention`, which scores each pair through the library on a CPU. `{FIGURES}`
has them in full.

{figures_table(figures)}
{_thresholds(figures.get("rewrites"))}
## Data

Counts are of the pairs trained on, repeats included. PAWS lends nine tenths of its `dev` split. No
text is in this folder. Licences are as each source states them.

| Source | Pairs | Credit | Licence |
| --- | --: | --- | --- |
{sources}
"""  # noqa: E501
    (folder / CARD).write_text(text, encoding="utf-8")
