import gzip
import io
import re
import zipfile

import pytest

from tests.training.papers.sources import document, tar, write
from whowrote_training.papers import files

PROJECT = {
    "thesis.tex": document(
        r"\input{parts/one} \input parts/two.tex \include{\d/three}", r"\input{defs}"
    ),
    "defs.tex": "\\def\\d{parts}\\newcommand{\\sys}{Foo}\n\\endinput\n\\def\\sys{No}",
    "parts/one.tex": r"\sys{} one \input{near}",
    "parts/near.tex": r"near \input{parts/one}",
    "parts/two.tex": "\\documentclass[../thesis]{subfiles}\\begin{document}two\\end{document} no",
    "parts/three.tex": r"\section{Method} Three. % \input{defs}",
    "supplement.tex": document("No. " * 99 + r"\section{A}\section{B}" * 9, title="Supplement"),
    "figure.tex": r"\documentclass{standalone}\begin{document}No\end{document}",
    "notes.tex": "% \\documentclass{article}\nNo",
}
SECTIONS = [
    {"heading": "Introduction", "kind": "introduction", "text": "Foo one near two"},
    {"heading": "Method", "kind": "method", "text": "Three."},
]


def zipped(texts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_a_project_reads_the_same_in_each_form(extract, tmp_path):
    folder = write(tmp_path / "project", PROJECT)
    archives = {
        "2401.00001v2": tar(PROJECT),
        "plain.tar": tar({f"./{name}": text for name, text in PROJECT.items()}, "w"),
        "inner.tar.xz": tar({f"src/{name}": text for name, text in PROJECT.items()}, "w:xz"),
        "overleaf.zip": zipped(PROJECT),
    }
    write(tmp_path, archives)
    result = extract(folder, folder / "thesis.tex", *(tmp_path / name for name in archives))
    assert [paper["sections"] for paper in result.papers] == [SECTIONS] * 6
    assert {paper["abstract"] for paper in result.papers} == {"We study things."}
    assert "not taken as a main file: supplement.tex" in result.notes
    assert "parts/one.tex includes itself" in result.notes


@pytest.mark.parametrize(
    "hint",
    [
        {"00README.XXX": "a.tex toplevelfile\n"},
        {"00README.json": '{"sources": [{"usage": "toplevel", "filename": "a.tex"}]}'},
        {"a.bbl": ""},
    ],
)
def test_hints_at_the_main_file(extract, tmp_path, hint):
    texts = {"a.tex": document(title="A"), "b.tex": document("Longer. " * 9, title="B")} | hint
    write(tmp_path, {"source.gz": tar(texts)})
    assert extract(tmp_path / "source.gz", write(tmp_path / "dir", texts)).titles == ["A", "A"]


def test_a_folder_of_papers_goes_on_past_broken_ones(extract, tmp_path):
    broken = {
        "cut.tar.gz": (tar(PROJECT)[:200], "cannot be unpacked"),
        "2401.00002.gz": (gzip.compress(b"%PDF-1.5"), "is a PDF"),
        "empty.tar.gz": (tar({"README": "x"}), r"no .tex file in it has a \documentclass"),
        "open.tex": (document(r"\emph{"), "unmatched"),
        "wide.tex": (document().encode("utf-16"), "UTF-16"),
    }
    good = {
        "a.tex": document("Newer text.", title="A"),
        "a2.tex": document(title="A"),
        "b.tex": document(title="B"),
        "c/main.tex": document(title="C"),
        "c/style/guide.tex": document(title="No"),
        "more/hep-th9901001": gzip.compress(document(title="D").encode()),
        "two.tgz": tar({f"{n}/x.tex": document(title=n) for n in ("E", "F", "template")}),
        "a.synctex.gz": gzip.compress(b"No"),
    }
    write(tmp_path, good | {name: data for name, (data, _) in broken.items()})
    result = extract(tmp_path, tmp_path / "missing")
    assert (sorted(result.titles), result.status) == (list("ABCDEF"), 0)
    for name, (_, reason) in broken.items():
        assert re.search(f"{name}: skipped: .*{re.escape(reason)}", result.notes)
    assert "a2.tex: left out as another version" in result.notes
    assert "Papers extracted: 6. Skipped: 6." in result.notes
    assert extract(tmp_path / "open.tex").status == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(extract, tmp_path, encoding, line_end):
    text = document("Café % no\n“Müller”\n\nNext").replace("\n", line_end)
    (paper,) = extract(write(tmp_path, {"A.TEX": text.encode(encoding)})).papers
    assert paper["sections"][0]["text"] == "Café “Müller”\n\nNext"


def test_nothing_outside_the_project_is_read_or_written(extract, tmp_path):
    secret = write(tmp_path, {"secret.tex": "Secret"}) / "secret.tex"
    names = ["../secret", secret, "link", "up/secret", "parts/../../secret", ".hidden", "x" * 999]
    main = document("Safe " + " ".join(rf"\input{{{name}}}" for name in names))
    folder = write(tmp_path / "project", {"main.tex": main, ".hidden": "Secret"})
    (folder / "link.tex").symlink_to(secret)
    (folder / "up").symlink_to(tmp_path)
    members = {"main.tex": main, "../secret.tex": "Secret", str(secret): "Overwritten"}
    write(tmp_path, {"a.tgz": tar(members, links=[("link.tex", secret)]), "a.zip": zipped(members)})
    before = sorted(tmp_path.iterdir())

    result = extract(folder, folder / "main.tex", tmp_path / "a.tgz", tmp_path / "a.zip")
    assert [paper["sections"][0]["text"] for paper in result.papers] == ["Safe"] * 4
    assert result.notes.count("left out ../secret, which is not inside the project") == 4
    assert result.notes.count("points outside the archive") == 4
    assert (sorted(tmp_path.iterdir()), secret.read_text()) == (before, "Secret")


def test_archives_past_a_limit_are_refused(extract, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_ARCHIVE_BYTES", 6_000_000)
    monkeypatch.setattr(files, "MAX_MEMBERS", 3)
    cases = {
        "a.gz": (gzip.compress(b" " * 6_000_001), "unpacked archive is over the limit of 6 MB"),
        "b.zip": (zipped({"a": " " * 6_000_001}), "unpacked archive is over the limit of 6 MB"),
        "c.tgz": (tar({"a.tex": " " * 5_000_001}), "a.tex is over the limit of 5 MB"),
        "d.tgz": (tar(PROJECT), "over 3 members"),
    }
    for name, (data, reason) in cases.items():
        assert reason in extract(write(tmp_path, {name: data}) / name).notes


def test_real_projects(extract, labelled_data):
    result = extract(labelled_data.parent / "papers" / "latex.tar.gz")
    assert len(result.papers) == 11
    assert "S2ORC: The Semantic Scholar Open Research Corpus" in result.titles
    for paper in result.papers:
        texts = [paper["abstract"], *(section["text"] for section in paper["sections"])]
        assert paper["title"]
        assert len(paper["abstract"]) > 400
        assert "conclusion" in [section["kind"] for section in paper["sections"]]
        assert not re.search(r"[\\$]|(?<![\w.])\d+\b|\bN (pt|em)\b|``", " ".join(texts))
