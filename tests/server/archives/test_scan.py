import csv
import json
import re
import signal
import subprocess
from xml.sax.saxutils import quoteattr

import pyarrow.parquet
import pytest

from tests.server.running import PATIENCE, WHOWROTE, environment, wait_until
from tests.server.samples import CASUAL, CHATBOT, casual_posts
from whowrote_server.archives.journal import Journal
from whowrote_server.archives.tally import Count
from whowrote_server.problem import Problem


def results(lines):
    return [json.loads(line) for line in lines.splitlines()]


def test_each_post_gets_the_librarys_result_and_bad_rows_are_reported(whowrote, forum, detector):
    done = whowrote("scan", forum)
    flagged, casual, deleted = results(done.stdout)
    expected = detector.detect(CHATBOT)
    assert flagged == {
        **{"file": forum, "line": 1, "id": "a", "created": "2024-01-01", "community": "fitness"},
        **expected.model_dump(),
        "flagged": True,
        "reason": None,
        "passages": [expected.passages[0].model_dump() | {"text": CHATBOT}],
    }
    assert (casual["flagged"], deleted["reason"]) == (False, "too_short")
    assert f"{forum}, line 3: it is not JSON" in done.stderr
    assert "Flagged 1 of 2 scored posts" in done.stderr


def test_the_three_formats_agree(whowrote, forum, tmp_path):
    for name in ("out.jsonl", "out.csv", "out.parquet"):
        assert whowrote("scan", forum, "--out", name).returncode == 0
    expected = results((tmp_path / "out.jsonl").read_text())
    stored = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert json.loads(json.dumps(stored, default=str)) == expected
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        table = [(row["id"], row["verdict"], row["flagged_text"]) for row in csv.DictReader(file)]
    assert table == [(row["id"], row["verdict"], CHATBOT * row["flagged"]) for row in expected]
    assert "line 3" in (tmp_path / "out.csv.bad-rows.txt").read_text()
    assert not [*tmp_path.glob("*.partial"), *tmp_path.glob(".*")]


def test_formulas_and_markup_stay_text(whowrote, dump, tmp_path):
    row = {"id": "=1+1", "text": f"={CHATBOT}", "community": "\t@<script>alert(1)</script>\ud800"}
    whowrote("scan", dump([row]), "--out", "out.csv", "--report", "report.html")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        (cells,) = csv.DictReader(file)
    assert [cells[name][:2] for name in ("id", "flagged_text", "community")] == ["'=", "'=", "'@"]
    report = (tmp_path / "report.html").read_text()
    assert "<script>" not in report
    assert "&lt;script&gt;" in report


def test_the_report_sets_flags_beside_the_expected_false_ones(whowrote, dump, tmp_path):
    old = {"text": CASUAL, "date": "2021-03-04", "forum": "books"}
    new = {"text": CHATBOT, "date": "2024-05-06", "forum": "fitness"}
    name = dump([old] * 20 + [new] * 3 + [new | {"text": CASUAL}] * 7)
    whowrote("scan", name, "--report", "report.html", "--sensitivity", "strict")
    words = " ".join(re.sub(r"<[^>]+>", " ", (tmp_path / "report.html").read_text()).split())
    for row in ("2021-03 20 0 0.0 0%", "2024-05 10 3 0.0 30% 11% to 60%", "fitness 10 3"):
        assert row in words
    assert "false flags expected, or 0.05%" in words


def test_the_interval_is_wilsons():
    assert Count(scored=100, flagged=10).interval == pytest.approx((0.0552, 0.1744), abs=1e-4)


def test_code_and_quotes_in_stack_exchange_html_are_skipped(whowrote, tmp_path):
    bodies = [
        f"<p>{CHATBOT}</p>",
        f"<blockquote><p>{CHATBOT}</p></blockquote><p>{CASUAL}</p>",
        f"<pre><code>{CHATBOT}</code></pre>",
        "<b>" * 5000,
    ]
    (tmp_path / "Posts.xml").write_text("".join(f"<row Body={quoteattr(b)} />\n" for b in bodies))
    done = whowrote("scan", "Posts.xml")
    assert [row["flagged"] for row in results(done.stdout)] == [True, False, False]
    assert "line 4: its HTML is nested too deeply" in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_scan_resumes_to_the_same_output(whowrote, dump, tmp_path, stop):
    # The short rows make a quick first batch, and the others leave time to stop the scan.
    name = dump(["{broken", *({"text": text} for text in ["Hi"] * 300 + casual_posts(700))])
    journal = tmp_path / "out.jsonl.partial"
    command = [WHOWROTE, "scan", name, "--out", "out.jsonl"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment(tmp_path)) as scan:
        wait_until(lambda: journal.exists() and journal.stat().st_size > 20_000, "rows", 0.005)
        scan.send_signal(stop)
        assert scan.wait(PATIENCE) != 0
    with journal.open("ab") as file:
        file.write(b'{"kind":"res')

    other = whowrote("scan", name, "--out", "out.jsonl", "--sensitivity", "strict")
    assert "its sensitivity is not the same" in other.stderr
    assert "Resuming after" in whowrote("scan", name, "--out", "out.jsonl").stderr
    assert (tmp_path / "out.jsonl").read_text() == whowrote("scan", name).stdout
    assert not journal.exists()


def test_progress_of_a_later_format_is_left_alone(tmp_path):
    path = tmp_path / "out.partial"
    path.write_text('{"format": 2}\nmore\n')
    with pytest.raises(Problem, match="format"):
        Journal(path, {}).resume()
    assert path.read_text() == '{"format": 2}\nmore\n'


def test_several_files_are_scanned_in_order_once_all_prove_readable(whowrote, dump, forum):
    other = dump([{"text": "Hi"}], "other.jsonl")
    scanned = results(whowrote("scan", other, forum).stdout)
    assert [row["file"] for row in scanned] == [other, forum, forum, forum]
    done = whowrote("scan", dump([{"text": "Hi"}] * 300), dump([], "empty.jsonl"))
    assert (done.returncode, done.stdout) == (1, "")
    assert "empty.jsonl holds no posts" in done.stderr


def test_files_are_not_replaced_by_accident(whowrote, forum, tmp_path):
    (tmp_path / "out.csv").write_text("mine")
    assert "--overwrite" in whowrote("scan", forum, "--out", "out.csv").stderr
    assert (tmp_path / "out.csv").read_text() == "mine"
    assert whowrote("scan", forum, "--out", "out.csv", "--overwrite").returncode == 0
    assert "already a file" in whowrote("scan", forum, "--out", forum, "--overwrite").stderr


@pytest.mark.parametrize(
    ("module", "options", "extra"),
    [("pyarrow", ("--out", "out.parquet"), "parquet"), ("ray", ("--ray", "auto"), "ray")],
)
def test_a_missing_extra_is_named(whowrote, forum, tmp_path, module, options, extra):
    (tmp_path / f"{module}.py").write_text("raise ModuleNotFoundError")
    done = whowrote("scan", forum, *options, PYTHONPATH=str(tmp_path))
    assert f"pip install '.[{extra}]'" in done.stderr
