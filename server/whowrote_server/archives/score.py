"""From posts to results, a batch at a time. One machine and a Ray cluster both run this."""

from collections.abc import Iterable, Iterator

from whowrote import Detector
from whowrote.detect.result import Detection, Sensitivity
from whowrote_server.archives.read.html_body import to_markdown
from whowrote_server.archives.rows import BadRow, Post, Quote, Result, storable

BATCH_ROWS = 256
BATCH_CHARACTERS = 500_000

Batch = list[Post | BadRow]


def in_batches(rows: Iterable[Post | BadRow]) -> Iterator[Batch]:
    batch: Batch = []
    characters = 0
    for row in rows:
        batch.append(row)
        characters += len(row.text) if isinstance(row, Post) else 0
        if len(batch) == BATCH_ROWS or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def with_text(row: Post | BadRow) -> tuple[Post, str] | BadRow:
    """A post with the text that the detector should read."""
    if isinstance(row, BadRow):
        return row
    try:
        return row, to_markdown(row.text) if row.is_html else row.text
    except RecursionError:
        return BadRow(place=row.place, cause="its HTML is nested too deeply.")


def score_batch(
    batch: Batch, detector: Detector, sensitivity: Sensitivity
) -> list[Result | BadRow]:
    rows = [with_text(row) for row in batch]
    texts = [row[1] for row in rows if isinstance(row, tuple)]
    detections = iter(detector.detect_many(texts, sensitivity))
    return [_result(*row, next(detections)) if isinstance(row, tuple) else row for row in rows]


def _result(post: Post, text: str, detection: Detection) -> Result:
    return Result(
        file=post.place.file,
        line=post.place.line,
        id=post.id,
        created=post.created,
        community=post.community,
        verdict=detection.verdict,
        flagged=detection.flagged,
        score=detection.score,
        human_rate=detection.human_rate,
        words=detection.words,
        reason=detection.reason,
        passages=[
            Quote(**passage.model_dump(), text=storable(text[passage.start : passage.end]))
            for passage in detection.passages
        ],
    )
