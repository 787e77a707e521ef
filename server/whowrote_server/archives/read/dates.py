"""The day on which a post was written. A date that reads two ways is never guessed."""

import re
from datetime import UTC, date, datetime

_YEAR_FIRST = re.compile(r"^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_UNIX_TIME = re.compile(r"(\d{9,10})(\d{3})?(\.\d*)?")  # Seconds, or milliseconds.


def parse_day(value: str, pattern: str | None) -> date:
    """The day in UTC, where the value names a zone. Raises ValueError."""
    try:
        if pattern:
            moment = datetime.strptime(value, pattern)
        elif unix := _UNIX_TIME.fullmatch(value):
            moment = datetime.fromtimestamp(int(unix[1]), UTC)
        elif day := _YEAR_FIRST.match(value):
            # Only a zone can move the day, so the time is read only where there is one.
            rest = value[day.end() :]
            zoned = re.search(r"\d ?[+-]\d\d(:?\d\d)?$", rest)
            moment = datetime.fromisoformat(
                f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}{rest if zoned else ''}"
            )
        else:
            moment = datetime.fromisoformat(value)
        return (moment.astimezone(UTC) if moment.tzinfo else moment).date()
    except (OverflowError, re.error) as error:
        raise ValueError(str(error)) from None
