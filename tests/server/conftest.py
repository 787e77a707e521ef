from contextlib import ExitStack
from functools import partial

import pytest

from tests.server.running import Server, run
from whowrote import Detector
from whowrote.writer import DEFAULT
from whowrote.writer.store import prepare
from whowrote_server.teams.keys import Keys


@pytest.fixture(scope="session")
def detector():
    return Detector()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One with the default settings and no keys, for tests that do not change it."""
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="session")
def writing_server(tmp_path_factory):
    """One whose default writer is built."""
    prepare(DEFAULT)
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda *options, **more: stack.enter_context(Server(tmp_path, *options, **more))


@pytest.fixture
def whowrote(tmp_path):
    """Runs the command in `tmp_path`, which is also its home."""
    return partial(run, home=tmp_path)


@pytest.fixture
def keys(tmp_path, monkeypatch):
    """The keys of the servers that `serve` starts."""
    monkeypatch.setenv("WHOWROTE_HOME", str(tmp_path))
    return Keys()
