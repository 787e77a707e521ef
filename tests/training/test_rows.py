from pathlib import Path

import pytest

from whowrote import SetupError
from whowrote_training.rows import read_rows


def test_a_file_as_windows_saves_it_reads_as_the_clean_one(tmp_path):
    (tmp_path / "posts.jsonl").write_bytes(
        b'\xef\xbb\xbf{"text": "a", "label": "AI", "group": 7}\r\n\r\n{"Text":"b","LABEL":"Human"}'
    )
    rows = read_rows([tmp_path])
    assert [(row.text, row.label, row.source) for row in rows] == [
        ("a", "ai", "posts"),
        ("b", "human", "posts"),
    ]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_spreadsheets_csv_reads_as_json_lines_do(tmp_path, separator):
    lines = ["Our posts", "", "Text| Label |Group|", '"One, two;\nthree"|AI|7|', "|||", "b|human||"]
    (tmp_path / "posts.CSV").write_text("\r\n".join(lines).replace("|", separator), "utf-8-sig")
    assert [(row.text, row.label, row.group) for row in read_rows([tmp_path])] == [
        ("One, two;\nthree", "ai", "7"),
        ("b", "human", None),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("text,label\na,1", "line 2: label"), ("a,b\nc,d", "no header line.*text, label")],
)
def test_a_bad_csv_names_the_cause(tmp_path, content, cause):
    (tmp_path / "posts.csv").write_text(content)
    with pytest.raises(SetupError, match=cause):
        read_rows([tmp_path])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"text": "a", "label": "ai"}\n{"text": "b", "label": "bot"}', "line 2: label"),
        (b'{"label": "ai"}', "line 1: text"),
        (b"text,label", "line 1: Invalid JSON"),
        ("{}".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_names_the_cause(tmp_path, content, cause):
    (tmp_path / "posts.jsonl").write_bytes(content)
    with pytest.raises(SetupError, match=cause):
        read_rows([tmp_path])


def test_our_mirrors_are_for_training_threads_only(labelled_data):
    mirrors = read_rows([Path(__file__).parents[2] / "training" / "mirrors"])
    assert {(row.label, row.origin) for row in mirrors} == {("ai", "model-written")}
    assert len({row.text for row in mirrors}) == len(mirrors) >= 3000
    groups = {row.group for row in read_rows([labelled_data / "train"])}
    assert {row.group for row in mirrors} <= groups
