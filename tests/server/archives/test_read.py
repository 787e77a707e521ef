import bz2
import csv
import gzip
import io
import json
import lzma
import tracemalloc
from contextlib import suppress
from datetime import date
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whowrote import SetupError
from whowrote.files.lines import MAX_ROW
from whowrote_server.archives.read.archive import zstd
from whowrote_server.archives.read.dates import parse_day
from whowrote_server.archives.rows import BadRow, Post
from whowrote_server.commands.archive_options import ArchiveOptions

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)

CLEAN = 'id,text,created,community\n1,"Well, ""no"".",2024-02-01,tea\n2,Café,,tea\n'
EXPECTED = [("1", 'Well, "no".', date(2024, 2, 1), "tea"), ("2", "Café", None, "tea")]
SAVED = {
    "clean": CLEAN,
    "semicolons": 'id;text;created;community\n1;"Well, ""no"".";2024-02-01;tea\n2;Café;;tea\n',
    "tabs": CLEAN.replace(",", "\t").replace("Well\t", "Well,"),
    "mark": "\ufeff" + CLEAN,
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.replace("id,text,created,community", "ID, Text ,Created At,COMMUNITY"),
    "title": "Text\nExported on 1 May, 2024\n\n" + CLEAN,
    "padded title": "Comment,,,\n,,,\n" + CLEAN,
    "separator line": "sep=,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "joined": CLEAN.replace("\n2", "\nid,text,created,community\n2"),
}


def summary(rows):
    return [(row.id, row.text, row.created, row.community) for row in rows]


def outline(rows):
    return [(row.place.line, row.text if isinstance(row, Post) else BadRow) for row in rows]


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_csv_as_people_save_it(read, content):
    assert summary(read("POSTS.CSV", content)) == EXPECTED


def test_a_lone_column_keeps_its_commas(read):
    assert outline(read("a.csv", "text\nOne, two; three\n")) == [(2, "One, two; three")]


def test_bad_csv_rows_are_named_by_line_and_the_rest_are_read(read):
    content = 'id,text\n1,"two\nlines"\n2,no, quotes\n3\n4,"a"b\n5,fine\n6,"open\n'
    assert outline(read("a.csv", content)) == [
        (2, "two\nlines"),
        (4, BadRow),
        (5, BadRow),
        (6, BadRow),
        (7, "fine"),
        (8, BadRow),
    ]


def test_bad_json_lines_are_named_by_line_and_the_rest_are_read(read):
    bad = ["{", "[]", '{"text": 1}', '{"title": "a"}', "[" * 100_000, "x" * (2 * MAX_ROW + 5)]
    content = "\n".join([*bad, "", '{"Body": "fine"}']).encode()
    content += b'\n{"text": "caf\xe9"}\n{"text": "\\udce9"}'
    assert outline(read("a.jsonl", content)) == [
        *((line, BadRow) for line in range(1, 7)),
        (8, "fine"),
        (9, BadRow),
        (10, "\udce9"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,words\n1,a\n", "--text-column"),
        ("a.csv", "text,text\na,b\n", "two columns"),
        ("a.csv", "", "empty"),
        ("a.csv", "id,text\n", "no posts"),
        ("a.csv", "text,date\na,01/02/2024\n", "line 2.*01/02/2024.*--date-format"),
        ("a.csv", CLEAN.encode("utf-16"), "--encoding"),
        ("a.jsonl", '{"text": "a"}'.encode("utf-16"), "--encoding"),
        ("a.xml", '<row Body="a" />'.encode("utf-16"), "--encoding"),
        ("a.json", '[{"text": "a"}]', "Each line must be one"),
        ("a.xlsx", "PK", "--format"),
        ("a.zst", "not packed", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(read, name, content, cause):
    with pytest.raises(SetupError, match=cause):
        read(name, content)


def test_options_settle_what_the_file_does_not(read):
    rows = read(
        "export.txt",
        "Words;Day\nCafé;01/02/2024\n".encode("cp1252"),
        format="csv",
        encoding="cp1252",
        text_column="words",
        date_column="day",
        date_format="%d/%m/%Y",
    )
    assert summary(rows) == [(None, "Café", date(2024, 2, 1), None)]


@pytest.mark.parametrize(
    "value",
    [
        *("2024-02-01", "2024/2/1 9:05 PM", "2024-02-01T10:00:00.123", "20240201"),
        *("2024-01-31T23:00:00-05:00", "2024-02-01 10:00:00 UTC"),
        *("1706745600", "1706745600.0", "1706745600000"),
    ],
)
def test_dates_that_read_one_way(value):
    assert parse_day(value, None) == date(2024, 2, 1)


@pytest.mark.parametrize("value", ["01/02/2024", "1.2.24", "45323", "1.7E+09", "2024-13-01"])
def test_other_dates_are_not_guessed(value):
    with pytest.raises(ValueError):
        parse_day(value, None)


@pytest.mark.parametrize(("ending", "packer"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_packed_files(read, ending, packer):
    assert summary(read(f"a.csv.{ending}", packer.compress(CLEAN.encode()))) == EXPECTED


def test_a_reddit_dump_with_its_long_window_and_a_cut_end(read):
    row = {"id": "x", "title": "A", "selftext": "B", "created_utc": 1706745600, "subreddit": "tea"}
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    packed = packer.compress(json.dumps(row).encode() + b"\n") + packer.flush()
    assert summary(read("RS_2024-02.zst", packed * 2)) == [("x", "B", date(2024, 2, 1), "tea")] * 2
    *posts, last = read("RS_2024-02.zst", packed * 2 + packed[:20])
    assert len(posts) == 2
    assert "cut short" in last.cause


def test_stack_exchange_rows_are_read_one_by_one(read):
    content = """\ufeff<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE posts [<!ENTITY big "expanded">]>
<!-- <row Body="only an example" /> -->
<posts>
  <row Id="1" CreationDate="2024-02-01T10:00:00.000" Body="&lt;p&gt;Hi&lt;/p&gt;&#xA;" />
  <row Id="2" Body="&big;" />
  <row Id="3"
       Body="Two lines"></row>
  <row Id="4" Body="cut"""
    rows = read("tea.stackexchange.com/Posts.xml", content)
    assert outline(rows) == [(5, "<p>Hi</p>\n"), (6, BadRow), (7, "Two lines"), (9, BadRow)]
    assert summary(rows[:1]) == [("1", "<p>Hi</p>\n", date(2024, 2, 1), "tea.stackexchange.com")]


@pytest.mark.parametrize(
    ("name", "row"),
    [("a.csv", "{}\n"), ("a.jsonl", '{{"text": "{}"}}\n'), ("a.xml", '<row Text="{}" />')],
)
def test_memory_does_not_grow_with_the_file(tmp_path, name, row):
    path = tmp_path / name
    path.write_text("text\n" + row.format("word " * 1000) * 4000)
    tracemalloc.start()
    try:
        posts = sum(isinstance(row, Post) for row in ArchiveOptions([path]).archive().posts(int))
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 10
    finally:
        tracemalloc.stop()
    assert posts == 4000


characters = st.characters(exclude_categories=["Cs", "Cc", "Cn"], include_characters='\r\n\t",;|<&')


@quick
@given(st.lists(st.text(characters), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_any_text_comes_back_from_every_format(read, texts, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    files = {
        "a.csv": table.getvalue(),
        "a.jsonl": "\n".join(json.dumps({"text": text}, ensure_ascii=False) for text in texts),
        "a.xml": "".join(f"<row Text={quoteattr(text)} />" for text in texts),
    }
    for name, content in files.items():
        assert [row.text for row in read(name, content)] == texts


pieces = [b"text", b"date", b",", b'"', b"\n", b"\r", b"{", b"}", b":", b"<row ", b"=", b"/>"]


@quick
@given(st.lists(st.sampled_from(pieces) | st.binary(max_size=4), max_size=30).map(b"".join))
def test_any_bytes_give_rows_or_a_message(read, content):
    for name in ("a.csv", "a.jsonl", "a.xml", "a.gz", "a.zst"):
        with suppress(SetupError):
            assert any(isinstance(row, Post) for row in read(name, content))
