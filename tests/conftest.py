import os
import signal
from pathlib import Path

import pytest

from tests.server.running import MODELS
from tests.writer.endpoints import Mock

os.environ["WHOWROTE_MODELS"] = str(MODELS)  # Built once, for every run and every server.
# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def endpoint():
    with Mock() as mock:
        yield mock


@pytest.fixture(scope="session")
def labelled_data():
    """The folder with train, dev, test and unseen, which is not part of the repository."""
    folder = Path(os.environ.get("WHOWROTE_KIT", Path(__file__).parents[2] / "shared"))
    if not (folder / "data" / "detect").is_dir():
        pytest.skip(
            "needs the labelled data; set WHOWROTE_KIT to the folder that holds data/detect"
        )
    return folder / "data" / "detect"
