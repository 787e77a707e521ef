"""`whowrote-train evaluate`."""

import json
from pathlib import Path

from whowrote import Detector, SetupError
from whowrote_training.evaluate import report
from whowrote_training.evaluate.measures import Case
from whowrote_training.rows import read_rows
from whowrote_training.scoring import detect_all


def run_evaluation(
    data: list[Path], model: Path | None, as_json: bool, page: Path | None, seed: int
) -> str:
    names = [path.name if path.is_dir() else path.name.split(".")[0] for path in data]
    if page and sorted(names) != ["test", "unseen"]:
        raise SetupError("--page takes two splits, named test and unseen.")
    if len(set(names)) < len(names):
        names = [str(path) for path in data]
    detector = Detector(model)
    splits, skipped = {}, {}
    for name, rows in zip(names, [read_rows([path]) for path in data], strict=True):
        results = detect_all(detector, [row.text for row in rows], name)
        cases = map(Case, rows, results)
        splits[name] = [case for case in cases if case.result.verdict != "not_scored"]
        skipped[name] = len(rows) - len(splits[name])
    if page:
        from whowrote_training.evaluate.page import write_page

        write_page(page, detector, splits, seed)
    figures = {name: report.measure_split(cases) for name, cases in splits.items()}
    if as_json:
        found = {"model": detector.name, "not_scored": skipped, "splits": report.as_json(figures)}
        return json.dumps(found, indent=1)
    return "\n\n".join(
        f"## {name}\n\n{detector.name} scored {len(splits[name]):,} rows; {skipped[name]:,} had too"
        f" little English prose. Intervals are 95%.\n\n{report.as_tables(figures[name])}"
        for name in splits
    )
