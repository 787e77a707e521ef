"""What must be installed before a translation can be judged."""

from importlib.util import find_spec

from whowrote_server.problem import missing_extra
from whowrote_server.writing.models import PARSER, has_parser


def what_is_missing() -> str | None:
    """A message with the command that installs it."""
    if not all(map(find_spec, ("sacrebleu", "spacy", "vaderSentiment"))):
        return missing_extra("write", "Judging translations")
    if not has_parser():
        return f"Judging translations needs spaCy's {PARSER}. Run: whowrote download"
    return None
