"""The counts behind a scan's summary and report."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import sqrt

from whowrote.detect.result import Reason
from whowrote_server.archives.rows import Result

_Z = 1.96  # For a 95% interval.


@dataclass
class Count:
    scored: int = 0
    flagged: int = 0

    @property
    def share(self) -> float:
        return self.flagged / self.scored if self.scored else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds up for small shares."""
        middle = self.flagged + _Z**2 / 2
        reach = _Z * sqrt(self.flagged * (1 - self.share) + _Z**2 / 4)
        low, high = ((middle + sign * reach) / (self.scored + _Z**2) for sign in (-1, 1))
        return low if self.flagged else 0.0, min(high, 1.0)


class Tally:
    def __init__(self) -> None:
        self.total = Count()
        self.months: defaultdict[str, Count] = defaultdict(Count)
        self.communities: defaultdict[str, Count] = defaultdict(Count)
        self.not_scored: Counter[Reason] = Counter()
        self.bad_rows = 0

    def add(self, result: Result) -> None:
        if result.reason:
            self.not_scored[result.reason] += 1
            return
        month = result.created.isoformat()[:7] if result.created else ""
        for count in (self.total, self.months[month], self.communities[result.community or ""]):
            count.scored += 1
            count.flagged += result.flagged
