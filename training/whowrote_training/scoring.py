"""Run a detector over many texts, with a progress bar."""

from collections.abc import Sequence

from tqdm import tqdm

from whowrote import Detection, Detector

_CHUNK = 200


def detect_all(detector: Detector, texts: Sequence[str], title: str) -> list[Detection]:
    results: list[Detection] = []
    with tqdm(desc=title, total=len(texts), unit="post", mininterval=5) as progress:
        for start in range(0, len(texts), _CHUNK):
            results += detector.detect_many(texts[start : start + _CHUNK])
            progress.update(len(results) - start)
    return results
