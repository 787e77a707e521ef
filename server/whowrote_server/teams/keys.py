"""Keys, kept as hashes in one file that a running server reads again when it changes."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from typing import Literal

from pydantic import BaseModel, ValidationError

from whowrote.files.replace import replacing
from whowrote.home import home
from whowrote_server.problem import Problem


class Key(BaseModel, frozen=True, defer_build=True):
    name: str
    sha256: str
    created: date


class _KeyFile(BaseModel, defer_build=True):
    format: Literal[1]
    keys: list[Key]


def _hash(secret: str) -> str:
    # A key is 256 random bits, so a slow, salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


class Keys:
    def __init__(self) -> None:
        self.path = home() / "keys.json"
        self._loaded: tuple[object, list[Key]] | None = None

    def in_use(self) -> bool:
        """Stays true after the last key is revoked, so that revoking never opens a server."""
        self.current()
        return self._loaded is not None

    def current(self) -> list[Key]:
        try:
            status = self.path.stat()
            stamp = (status.st_ino, status.st_mtime_ns, status.st_size)
            if self._loaded is None or self._loaded[0] != stamp:
                self._loaded = stamp, _KeyFile.model_validate_json(self.path.read_bytes()).keys
        except FileNotFoundError:
            return []
        except OSError as error:
            raise Problem(f"Cannot read {self.path}: {error.strerror}.") from None
        except ValidationError:
            raise Problem(
                f"{self.path} is damaged, or comes from a newer whowrote."
                " Upgrade, restore it, or delete it and add the keys again."
            ) from None
        return self._loaded[1]

    def find(self, secret: str) -> Key | None:
        wanted = _hash(secret)
        return next((key for key in self.current() if key.sha256 == wanted), None)

    def add(self, name: str) -> str:
        if not re.fullmatch(r"\w[\w .@+-]{0,63}", name):
            raise Problem("A key's name is up to 64 letters, digits, spaces and . @ + - _ signs.")
        secret = "ww_" + secrets.token_urlsafe(32)
        with self._editing() as keys:
            if any(key.name == name for key in keys):
                raise Problem(f"{name} already has a key. Revoke it first, or use another name.")
            keys.append(Key(name=name, sha256=_hash(secret), created=datetime.now(UTC).date()))
        return secret

    def revoke(self, name: str) -> None:
        with self._editing() as keys:
            if all(key.name != name for key in keys):
                raise Problem(f"No key is named {name}. See the names with: whowrote keys list")
            keys[:] = [key for key in keys if key.name != name]

    @contextmanager
    def _editing(self) -> Iterator[list[Key]]:
        from filelock import FileLock

        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(self.path.with_suffix(".lock")):
            keys = list(self.current())
            yield keys
            with replacing(self.path) as draft:
                draft.touch(mode=0o600)
                draft.write_text(_KeyFile(format=1, keys=keys).model_dump_json(indent=2), "utf-8")
