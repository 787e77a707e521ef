"""Find the papers under a path, and the main file of each."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from whowrote_training.papers.files import Archive, Files, Folder, Outside, is_archive
from whowrote_training.papers.paper import BrokenPaper

_NO_MAIN = "no .tex file in it has a \\documentclass"
_TEX = re.compile(r"\.(tex|ltx|latex)$", re.I)
_ARCHIVE = re.compile(r"(?<!\.synctex)(?<!\.eps)(?<!\.ps)\.(gz|tgz|tar|zip|bz2|xz)$", re.I)
_ARXIV_NAME = re.compile(r"(\d{4}\.\d{4,5}|\d{7})(v\d+)?$")
_COMMENT = re.compile(r"(?<!\\)%.*")
_DOCUMENT = re.compile(r"\\document(class|style)\b|\\begin\s*\{document\}")
_PART = re.compile(r"\\documentclass\s*(\[[^\]]{0,500}\]\s*)?\{(standalone|subfiles)\}")
_CONTENT = re.compile(r"\\(section|input|include|subfile|import)\b")
_USUAL = re.compile(r"main|ms|paper|manuscript|article", re.I)
_ASIDE = re.compile(
    r"(?<![a-z])(supp(l\w*)?|si|appendix|response|reply|rebuttal|cover\w*|letter|template|samples?"
    r"|examples?|bare|old|backup|copy|diff|slides|talk|poster|macosx)(?![a-z])",
    re.I,
)
# arXiv's own way to name the main file: 00README.XXX, and since 2025 00README.json.
_DECLARED = re.compile(
    r'^(\S+)[ \t]+toplevelfile|"filename"\s*:\s*"([^"]+)"\s*,\s*"usage"\s*:\s*"toplevel"'
    r'|"usage"\s*:\s*"toplevel"\s*,\s*"filename"\s*:\s*"([^"]+)"',
    re.M,
)


@dataclass(frozen=True)
class Project:
    source: str
    files: Files
    main: str
    group: str | None = None  # In one group, papers with the same title are versions of one.


@dataclass(frozen=True)
class Failure:
    source: str
    reason: str


Note = Callable[[str, str], None]  # Takes a source, and what to say of it.


class _Candidate(NamedTuple):
    """A file that starts a document. The greatest is the likeliest main file."""

    declared: bool
    not_aside: bool
    usual: bool  # By its name, or by the bibliography built for it.
    has_abstract: bool
    content: int
    size: int
    name: str


def _candidates(files: Files, names: list[str]) -> tuple[list[_Candidate], dict[str, str]]:
    """Among one folder's `names`, best first; and why some files could not be read."""
    texts, unread, known = {}, {}, set(names)
    for name in names:
        if _TEX.search(name) or posixpath.basename(name).startswith("00README"):
            try:
                texts[name] = _COMMENT.sub("", files.read(name) or "")
            except (BrokenPaper, OSError) as error:
                unread[name] = str(error)
            except Outside:
                unread[name] = f"{name} is a link to a file outside the project"
    readme = "\n".join(text for name, text in texts.items() if not _TEX.search(name))
    declared = ["".join(groups) for groups in _DECLARED.findall(readme)][:1]
    found = [
        _Candidate(
            path.name in declared,
            not _ASIDE.search(path.stem),
            bool(_USUAL.fullmatch(path.stem)) or str(path.with_suffix(".bbl")) in known,
            "abstract" in text.lower(),
            len(_CONTENT.findall(text)),
            len(text),
            name,
        )
        for name, text in texts.items()
        if _TEX.search(name) and _DOCUMENT.search(text) and not _PART.search(text)
        if (path := PurePosixPath(name))
    ]
    return sorted(found, reverse=True), unread


def _note_others(source: str, others: Iterable[_Candidate], note: Note) -> None:
    if names := ", ".join(other.name for other in others):
        note(source, f"not taken as a main file: {names}")


def _in_archive(path: Path, note: Note, group: str | None) -> Iterator[Project]:
    archive = Archive(path)
    if archive.is_one_file:
        yield Project(str(path), archive, archive.names[0], group)
        return
    for name in archive.left_out:
        note(str(path), f"left out {name}, which points outside the archive")
    folders: defaultdict[PurePosixPath, list[str]] = defaultdict(list)
    for name in archive.names:
        if not posixpath.basename(name).startswith("."):
            folders[PurePosixPath(name).parent].append(name)
    taken: set[PurePosixPath] = set()
    reasons: list[str] = []
    best: list[_Candidate] = []
    for folder in sorted(folders):
        if taken.isdisjoint(folder.parents):
            found, unread = _candidates(archive, folders[folder])
            reasons += unread.values()
            _note_others(str(path), found[1:], note)
            if found:
                taken.add(folder)
                best.append(found[0])
    if not best:
        raise BrokenPaper(reasons[0] if reasons else _NO_MAIN)
    aside = {one for one in best if _ASIDE.search(one.name)}
    aside = aside if len(aside) < len(best) else set()
    _note_others(str(path), sorted(aside), note)
    for one in best:
        if one not in aside:
            yield Project(f"{path}!{one.name}", archive, one.name, group)


def _is_source_archive(path: Path) -> bool:
    if _ARCHIVE.search(path.name) or _ARXIV_NAME.search(path.name):
        return True
    with suppress(OSError):
        return not path.suffix[1:].isalpha() and is_archive(path)
    return False


def _in_folder(folder: Path, note: Note, owner: str | None) -> Iterator[Project | Failure]:
    """`owner` is a folder above that has a paper, whose figures or templates these may be."""
    entries = sorted(entry for entry in folder.iterdir() if not entry.name.startswith("."))
    files, names = Folder(folder), [entry.name for entry in entries if entry.is_file()]
    found, unread = _candidates(files, names)
    # A folder with an evident main file is one project. Any other may be a pile of papers.
    alone = bool(found) and (found[0].declared or (found[0].usual and found[0].not_aside))
    papers = [one for one in found if one.has_abstract and one.not_aside]
    mains = found[:1] if alone else papers or ([] if owner else found[:1])
    group = owner or (str(folder) if mains else None)
    _note_others(str(folder), sorted(set(found) - set(mains), reverse=True), note)
    for main in mains:
        yield Project(str(folder / main.name), files, main.name, group)
    if not (owner or alone):
        yield from (Failure(str(folder / name), reason) for name, reason in unread.items())
    any_below = False
    for entry in entries:
        if entry.is_dir():
            wanted = not (alone or entry.is_symlink() or (group and _ASIDE.search(entry.name)))
        else:
            wanted = entry.is_file() and _is_source_archive(entry)
        for result in find_projects(entry, note, group) if wanted else ():
            any_below = True
            yield result
    if not (group or unread or any_below) and any(map(_TEX.search, names)):
        yield Failure(str(folder), _NO_MAIN)


def find_projects(path: Path, note: Note, owner: str | None = None) -> Iterator[Project | Failure]:
    """`path` is a file, an archive, a project's folder, or a folder of any of these."""
    try:
        if path.is_dir():
            yield from _in_folder(path, note, owner)
        elif not path.is_file():
            raise BrokenPaper("there is no such file or folder")
        elif is_archive(path):
            yield from _in_archive(path, note, owner)
        else:
            real = path.resolve()
            yield Project(str(path), Folder(real.parent), real.name)
    except (BrokenPaper, OSError) as error:
        yield Failure(str(path), str(error))
