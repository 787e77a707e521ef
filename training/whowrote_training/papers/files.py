"""The files of a folder or an archive. Nothing is unpacked to disk, or read from outside."""

import bz2
import gzip
import io
import lzma
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Protocol

from whowrote_training.papers.limits import MAX_ARCHIVE_BYTES, MAX_MEMBERS, MAX_SOURCE_BYTES, MB
from whowrote_training.papers.paper import BrokenPaper

_Opener = Callable[[], IO[bytes] | None]

GZIP, PDF, _ZIP = b"\x1f\x8b", b"%PDF", b"PK\x03\x04"
_MAX_NAME = 255  # With its folders.
_PACKED: dict[bytes, Callable[[Path], io.BufferedIOBase]] = {
    GZIP: gzip.GzipFile,
    b"BZh": bz2.BZ2File,
    b"\xfd7zXZ": lzma.LZMAFile,
}
# A byte that is not UTF-8 is Latin-1, with Windows' quotes and dashes. One file may mix the two.
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(128, 256)}


class Outside(Exception):
    """The name leads out of the project."""


class Files(Protocol):
    def read(self, name: str) -> str | None:
        """The file's text, or None when there is no such file. May raise `Outside`."""


def _inside(name: str) -> str:
    name = posixpath.normpath(name)
    if name.partition("/")[0] in ("", ".."):
        raise Outside
    return name


def _check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise BrokenPaper(f"{name} is over the limit of {limit // MB} MB")


def _decode(name: str, data: bytes) -> str:
    if data.startswith(PDF):
        raise BrokenPaper(f"{name} is a PDF, not LaTeX source")
    if b"\0" in data[:512]:
        raise BrokenPaper(f"{name} is binary or UTF-16; LaTeX source must be UTF-8 or Latin-1")
    text = data.decode("utf-8-sig", "surrogateescape").translate(_STRAY_BYTES)
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class Folder:
    root: Path

    def read(self, name: str) -> str | None:
        path = self.root / _inside(name)
        hidden = any(part.startswith(".") for part in path.relative_to(self.root).parts)
        if hidden or len(name.encode(errors="replace")) > _MAX_NAME or not path.is_file():
            return None
        if not path.resolve().is_relative_to(self.root.resolve()):
            raise Outside
        _check_size(name, path.stat().st_size, MAX_SOURCE_BYTES)
        return _decode(name, path.read_bytes())


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except (
        EOFError,
        OSError,
        RuntimeError,  # A password, or an unknown kind of compression.
        ValueError,
        lzma.LZMAError,
        tarfile.TarError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise BrokenPaper(f"the archive cannot be unpacked: {error}") from None


class Archive:
    """A tar or zip file, or one compressed file. The content says which, whatever the name."""

    def __init__(self, path: Path) -> None:
        self._members: dict[str, tuple[int, _Opener]] = {}
        self.left_out: list[str] = []
        _check_size("the archive", path.stat().st_size, MAX_ARCHIVE_BYTES)
        head = _head(path)
        unpack = next((how for magic, how in _PACKED.items() if head.startswith(magic)), None)
        with _unpacking():
            with unpack(path) if unpack else path.open("rb") as file:
                data = file.read(MAX_ARCHIVE_BYTES + 1)
            _check_size("the unpacked archive", len(data), MAX_ARCHIVE_BYTES)
            self.is_one_file = not _has_members(data)
            members = list(islice(_members(data), MAX_MEMBERS + 1))
        if len(members) > MAX_MEMBERS:
            raise BrokenPaper(f"the archive has over {MAX_MEMBERS:,} members")
        _check_size("the unpacked archive", sum(size for _, size, _ in members), MAX_ARCHIVE_BYTES)
        for name, size, opener in members:
            try:
                if opener and len(name) <= _MAX_NAME:
                    self._members[_inside(name)] = size, opener
            except Outside:
                self.left_out.append(name)

    @property
    def names(self) -> list[str]:
        return sorted(self._members)

    def read(self, name: str) -> str | None:
        if not (member := self._members.get(_inside(name))):
            return None
        size, opener = member
        name = "the file" if self.is_one_file else name
        _check_size(name, size, MAX_SOURCE_BYTES)
        with _unpacking():
            file = opener()
            return _decode(name, file.read(size)) if file else None


def _members(data: bytes) -> Iterator[tuple[str, int, _Opener | None]]:
    """Each name, size and way to open it. Links, folders and devices have no way."""
    if data.startswith(_ZIP):
        zipped = zipfile.ZipFile(io.BytesIO(data))
        for entry in zipped.infolist():
            opener = None if entry.is_dir() else partial(zipped.open, entry)
            yield entry.filename, entry.file_size, opener
    elif _has_members(data):
        tar = tarfile.TarFile(fileobj=io.BytesIO(data))
        for one in tar:
            yield one.name, one.size, partial(tar.extractfile, one) if one.isfile() else None
    else:
        yield "main.tex", len(data), partial(io.BytesIO, data)


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(tarfile.BLOCKSIZE)


def _has_members(data: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(data[: tarfile.BLOCKSIZE], "utf-8", "replace")
    except tarfile.HeaderError:
        return data.startswith(_ZIP)
    return True


def is_archive(path: Path) -> bool:
    head = _head(path)
    return head.startswith(tuple(_PACKED)) or _has_members(head)
