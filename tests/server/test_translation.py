import json
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.running import PATIENCE, refusal
from tests.translation.samples import FREE, LITERAL, REFERENCE, SOURCE
from whowrote import SetupError
from whowrote_server.translations.columns import ItemColumns
from whowrote_server.translations.read import read_items

ITEMS = [{"candidate": text, "reference": REFERENCE, "source": SOURCE} for text in (LITERAL, FREE)]


def post(server, items):
    return server.request("POST", "/v1/translation", json={"items": items})


def read(folder, name, text, named=None, **beside):
    for file, content in {name: text, **beside}.items():
        (folder / file).write_bytes(content.encode())
    paths = {role: folder / role for role in beside}
    return read_items(folder / name, paths, None, ItemColumns(named=named or {}), "utf-8-sig")


def test_the_command_gives_the_routes_reply_without_torch(server, whowrote, tmp_path):
    items = [item | {"document": "memo \ud83d"} for item in ITEMS]
    reply = post(server, items).json()
    assert [each["label"] for each in reply["results"]] == ["M", "H"]
    assert [each["sentences"] for each in reply["documents"]] == [2]

    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, items)))
    hidden = "import sys; sys.modules.update(torch=None, sklearn=None, scipy=None)"
    script = f"{hidden}; from whowrote_server.cli import main; main()"
    done = whowrote("-c", script, "translation", "rows.jsonl", "--json", program=sys.executable)
    assert json.loads(done.stdout) == reply


def test_the_route_refuses_with_the_cause(server):
    assert post(server, []).json()["results"] == []
    assert refusal(post(server, [{"candidate": "a" * 50_001}])) == (413, "text_too_long")
    assert refusal(post(server, ITEMS * 129)) == (413, "too_many_texts")
    assert "fields are candidate, reference" in post(server, [{"text": "a"}]).text
    assert "items.1.candidate" in post(server, [ITEMS[0], {"source": SOURCE}]).text


@pytest.mark.parametrize(
    ("name", "text", "beside"),
    [
        ("a.csv", '\ufeffOrders\r\n\r\nSource Text;REF;Translation\r\ns;r;"a; b"\r\ns;r;c\r\n', {}),
        ("a.tsv", 'src\tref\thyp\ns\tr\t"a; b\ns\tr\tc"\n', {}),
        ("a.txt", "s\r\nr\r\na; b \r\n0.3125\r\nH\r\n\r\ns\r\nr\r\nc\r\n0.5\r\n?\r\n", {}),
        ("a.en", "a; b\n\nc\n\n", {"source": "s\n\ns", "reference": "r\r\n\r\nr\r\n"}),
    ],
)
def test_every_layout_gives_the_same_items(tmp_path, name, text, beside):
    items = read(tmp_path, name, text, **beside).values()
    found = [(item.source, item.reference, item.candidate) for item in items]
    assert found == [("s", "r", "a; b"), ("s", "r", "c")]


@pytest.mark.parametrize(
    ("name", "text", "more", "message"),
    [
        ("a.txt", "a\nb\nc\n", {"source": "a\nb\n"}, "has 2, so line 3 has no counterpart"),
        ("a.csv", "source,english\ns,a\n", {}, "no column named candidate, only: source,english"),
        ("a.csv", "text\na\n", {"named": {"source": "de"}}, "line 2: it has no column named de"),
        ("a.jsonl", '{"text": "a"}\n{"source": "s"}', {}, "line 2: it has no column named cand"),
        ("a.jsonl", '{"candidate": 5}', {}, "line 1: candidate: Input should be a valid string"),
        ("a.txt", "s\nr\na\n0.5\nH\n\ns\na\n0.5\nH\n", {}, "line 7: this block of 4 lines"),
        ("a.txt", "\n", {}, "holds no translations"),
    ],
)
def test_a_faulty_file_is_refused_by_its_line_or_column(tmp_path, name, text, more, message):
    with pytest.raises(SetupError, match=message):
        read(tmp_path, name, text, **more)


def test_the_form_judges_lines_and_keeps_markup_as_text(server):
    lines = [LITERAL, f"<b>{FREE}</b>"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(server.url)
        page.get_by_label("Translation, into English").fill("\n".join(lines))
        page.get_by_label("Source").fill(SOURCE)
        page.get_by_role("button", name="Judge").click()
        expect(page.locator("#translation-problem")).to_contain_text("Line 2 has no counterpart")
        page.get_by_label("Source").fill(f"{SOURCE}\n{SOURCE}\n")
        page.get_by_role("button", name="Judge").click()
        status = expect(page.get_by_role("status"))
        status.to_contain_text("from the translation and source", timeout=1000 * PATIENCE)
        assert page.locator("#sentences td:first-child").all_text_contents() == lines
