import json

import pytest

from tests.server.samples import CASUAL, CHATBOT
from whowrote_server.commands.archive_options import ArchiveOptions


@pytest.fixture
def dump(tmp_path):
    """Writes rows as JSON Lines. A string is written as it is."""

    def write(rows, name="posts.jsonl"):
        lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
        (tmp_path / name).write_text("".join(f"{line}\n" for line in lines))
        return name

    return write


@pytest.fixture
def forum(dump):
    """A small archive with one of each kind of row."""
    return dump(
        [
            {"id": "a", "body": CHATBOT, "created_utc": 1704067200, "subreddit": "fitness"},
            {"id": "b", "body": CASUAL, "created_utc": "1609459200", "subreddit": "books"},
            "{broken",
            {"id": "c", "body": "[deleted]", "created_utc": 1704067200, "subreddit": "books"},
        ]
    )


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """The rows of a file with this name and content."""
    folder = tmp_path_factory.mktemp("archives")

    def rows(name, content, **options):
        path = folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(ArchiveOptions([path], **options).archive().posts(lambda _: None))

    return rows
