import json
import socket
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from tests.training.papers.stand_in import StandIn
from whowrote_training.cli import app


@pytest.fixture(autouse=True)
def arxiv(monkeypatch, tmp_path_factory):
    """Each test has a stand-in in place of the default address, and can look up no other host."""
    look_up = socket.getaddrinfo

    def loopback_only(host, *rest, **options):
        assert host == "127.0.0.1", f"a test tried to reach {host}"
        return look_up(host, *rest, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("WHOWROTE_HOME", str(tmp_path_factory.mktemp("home")))
    with StandIn() as server:
        monkeypatch.setenv("WHOWROTE_ARXIV_URL", server.url)
        yield server


@pytest.fixture
def papers():
    return lambda *arguments: CliRunner().invoke(app, ["papers", *map(str, arguments)])


@pytest.fixture
def extract(papers):
    def extract(*paths):
        result = papers("extract", *paths)
        assert result.exception is None or isinstance(result.exception, SystemExit)
        found = [json.loads(line) for line in result.stdout.splitlines()]
        titles = [paper["title"] for paper in found]
        return SimpleNamespace(
            papers=found, titles=titles, notes=result.stderr, status=result.exit_code
        )

    return extract
