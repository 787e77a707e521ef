"""Find the people's posts that a detector scores highest."""

from pathlib import Path

from whowrote import Detector
from whowrote_training.rows import dump_row, open_lines, read_rows
from whowrote_training.scoring import detect_all


def mine_posts(data: list[Path], out: Path, count: int, model: Path | None) -> str:
    """Write them as the source `mined`, which training draws more often than the rest."""
    rows = list({row.text: row for row in read_rows(data) if row.label == "human"}.values())
    results = detect_all(Detector(model), [row.text for row in rows], "Mining")
    scored = [pair for pair in zip(rows, results, strict=True) if pair[1].human_rate is not None]
    hardest = sorted(scored, key=lambda pair: (pair[1].human_rate, -(pair[1].score or 0)))[:count]
    out.parent.mkdir(parents=True, exist_ok=True)
    with open_lines(out, "w") as file:
        for row, result in hardest:
            found = {"source": "mined", "mined_from": row.source, "score": result.score}
            file.write(dump_row(row.model_copy(update=found)))
    flagged = sum(result.flagged for _, result in scored)
    return (
        f"Scored {len(scored):,} people's posts, of which {flagged:,} were flagged."
        f" Wrote the highest {len(hardest):,} to {out}"
    )
