import json
import random
import subprocess
import sys
from pathlib import Path
from pydoc_data.topics import topics

import pytest

from whowrote_training.rows import read_rows

MIRRORS = Path(__file__).parents[2] / "training" / "mirrors"
COMMAND = Path(sys.executable).with_name("whowrote-train")


@pytest.fixture(scope="session")
def command():
    return COMMAND


@pytest.fixture(scope="session")
def run():
    def run(*arguments, **options):
        line = [COMMAND, *map(str, arguments)]
        return subprocess.run(line, capture_output=True, text=True, check=False, **options)

    return run


@pytest.fixture(scope="session")
def mirrors():
    return [row.text for row in read_rows([MIRRORS])]


@pytest.fixture(scope="session")
def write_rows(mirrors):
    """Writes cuts from Python's manual as people's rows, and our mirrors as AI rows."""
    blocks = [block for page in topics.values() for block in page.split("\n\n")]
    words = " ".join(block for block in blocks if block[:1].isupper() and "=" not in block).split()

    def write_rows(path, people, models):
        rng = random.Random(path.name)
        starts = rng.sample(range(len(words) - 45), people)
        rows = [{"text": " ".join(words[at : at + 45]), "label": "human"} for at in starts]
        rows += [{"text": text, "label": "ai"} for text in rng.sample(mirrors, models)]
        path.write_text("".join(json.dumps(row | {"group": "g"}) + "\n" for row in rows))
        return path

    return write_rows
