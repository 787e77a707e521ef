"""Find likely AI-written passages in forum posts.

>>> import whowrote
>>> whowrote.detect("Too short to judge.").verdict
'not_scored'
"""

from functools import cache

from whowrote.detect.detector import Detector
from whowrote.detect.result import DEFAULT_SENSITIVITY, Detection, Passage, Sensitivity
from whowrote.errors import SetupError

__all__ = ["Detection", "Detector", "Passage", "Sensitivity", "SetupError", "detect"]

_shipped = cache(Detector)


def detect(
    text: str, sensitivity: Sensitivity = DEFAULT_SENSITIVITY, explain: bool = False
) -> Detection:
    """Check Markdown or plain `text` with the shipped model, which loads on the first call."""
    return _shipped().detect(text, sensitivity, explain)
