import gzip
from types import SimpleNamespace

import pytest
from filelock import FileLock

from tests.training.papers.sources import document, tar
from tests.training.papers.stand_in import StandIn, feed
from whowrote.home import home
from whowrote_training.papers import arxiv as client

ONE, TWO, PDF, GONE, OLD = "2401.00005", "2401.00004", "2401.00003", "2401.00002", "cs/9901002"


@pytest.fixture(autouse=True)
def stock(arxiv):
    arxiv.categories = {"cs.CL": [ONE, TWO, PDF, GONE, OLD], "cs.LG": [ONE, OLD]}
    arxiv.sources = {
        ONE: tar({"main.tex": document(title="One")}),
        TWO: gzip.compress(document(title="Two").encode()),
        PDF: b"%PDF-1.5",
        OLD: tar({"old.tex": document(title="Old")}),
    }


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=waits.append))
    return waits


@pytest.fixture
def fetch(papers, arxiv, tmp_path, waits):
    def fetch(*arguments):
        arxiv.paths.clear()
        result = papers("fetch", *arguments, "--out", tmp_path, "--url", arxiv.url)
        return str(result.exception or result.stdout)

    return fetch


def saved(folder):
    return sorted(path.stem for path in folder.rglob("*.gz"))


def test_requests_are_three_seconds_apart(papers, arxiv, tmp_path):
    assert papers("fetch", "cs.CL", "--count", 1, "--out", tmp_path).exit_code == 0
    listed, downloaded = arxiv.times
    assert downloaded - listed >= 3
    assert arxiv.agent.startswith("whowrote/")


def test_pages_resumes_and_feeds_extract(fetch, arxiv, extract, tmp_path, waits, monkeypatch):
    monkeypatch.setattr(client, "PAGE", 2)
    fetch("cs.CL", "--count", 1)
    assert arxiv.paths == ["/api/query", f"/src/{ONE}"]
    assert (tmp_path / "cs.CL" / f"{ONE}.gz").read_bytes() == arxiv.sources[ONE]

    waits.clear()
    assert "Papers without one: 2" in fetch("cs.CL", "--count", 3)
    assert f"/src/{ONE}" not in arxiv.paths
    assert waits == [3] * len(arxiv.paths)
    fetch("cs.CL", "--count", 3)
    assert arxiv.paths == []
    fetch("cs.CL", "cs.LG")  # All are here already, or known to have no source.
    assert set(arxiv.paths) == {"/api/query"}

    result = extract(tmp_path)
    assert sorted(result.titles) == ["Old", "One", "Two"]
    assert "Skipped: 0" in result.notes


def test_passing_faults_are_retried(fetch, arxiv, tmp_path, waits):
    whole = arxiv.sources[ONE]
    arxiv.sources["moved"] = whole
    arxiv.faults = {
        "/api/query": [(503, {"Retry-After": 120}, b""), (200, {}, feed([], 5)), (200, {}, b"<p")],
        f"/src/{ONE}": [
            (200, {"Content-Length": len(whole)}, whole[:20]),
            (200, {}, b"<html>Wait</html>"),
            (302, {"Location": "/src/moved"}, b""),
        ],
    }
    fetch("cs.CL", "--count", 1)
    assert (tmp_path / "cs.CL" / f"{ONE}.gz").read_bytes() == whole
    assert 120 in waits
    assert waits.count(3) == len(arxiv.paths) == 8


def test_a_failing_paper_is_left_for_the_next_run(fetch, arxiv, tmp_path):
    arxiv.faults = {f"/src/{ONE}": [(500, {}, b"")] * 4}
    assert "left for the next run: 1" in fetch("cs.CL")
    assert ONE not in saved(tmp_path)
    fetch("cs.CL")
    assert ONE in saved(tmp_path)


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([(403, {}, b"")], "access was denied"),
        ([(429, {}, b"")] * 4, "still busy"),
        ([(503, {"Retry-After": 3600}, b"")], "a wait of 60 minutes"),
    ],
)
def test_stops_when_told_to_and_goes_on_later(fetch, arxiv, tmp_path, replies, message):
    arxiv.faults = {f"/src/{TWO}": list(replies)}
    assert message in fetch("cs.CL")
    assert arxiv.paths[2:] == [f"/src/{TWO}"] * len(replies)
    fetch("cs.CL")
    assert "cs_9901002" in saved(tmp_path)


def test_stays_on_the_site_and_in_the_folder(fetch, arxiv, tmp_path):
    arxiv.categories["cs.CL"] = ["../../escape", ONE]
    with StandIn() as other:
        arxiv.faults = {f"/src/{ONE}": [(302, {"Location": f"{other.url}/src/{ONE}"}, b"")]}
        assert "redirects to another site" in fetch("cs.CL")
        assert other.paths == []
    assert arxiv.paths == ["/api/query", f"/src/{ONE}"]


def test_an_oversized_source_is_not_kept(fetch, arxiv, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "MAX_ARCHIVE_BYTES", 2000)
    arxiv.sources[ONE] += bytes(2000)
    fetch("cs.LG")
    assert saved(tmp_path) == ["cs_9901002"]
    assert "over the limit" in (tmp_path / "cs.LG" / f"{ONE}.skipped").read_text()


def test_refusals_name_the_cause(fetch, arxiv):
    assert "not an arXiv category" in fetch("../cs.CL")
    with FileLock(home() / "arxiv.lock"):
        assert "Another fetch is running" in fetch("cs.CL")
    assert arxiv.paths == []
    assert "lists no papers in cs.XX" in fetch("cs.XX")
    arxiv.faults = {"/api/query": [(400, {}, feed(["api/errors#x"], 1, "start must be >= 0"))]}
    assert "start must be >= 0" in fetch("cs.CL")
