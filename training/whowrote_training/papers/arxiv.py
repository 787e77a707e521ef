"""A client that keeps to arXiv's terms: https://info.arxiv.org/help/api/tou.html"""

import re
import time
from collections.abc import Callable, Iterator
from importlib.metadata import version
from typing import TypeVar
from urllib.parse import urlencode, urljoin, urlsplit
from xml.etree import ElementTree

import requests
import urllib3

from whowrote_training.papers.files import GZIP, PDF
from whowrote_training.papers.limits import MAX_ARCHIVE_BYTES, MB

PAUSE = 3.0  # Seconds. The terms allow one request in three seconds, on one connection.
PAGE = 500  # The manual allows 2,000, and asks for smaller slices of large results.
_MAX_RESULTS = 30_000
_TRIES = 4
_REDIRECTS = 3
_MAX_WAIT = 900  # Seconds of Retry-After.
_TIMEOUT = 90  # Seconds of silence.
_NAMES = {"": "http://www.w3.org/2005/Atom", "search": "http://a9.com/-/spec/opensearch/1.1/"}
_ID = re.compile(r"/abs/(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?$", re.ASCII)

_T = TypeVar("_T")


class Stop(Exception):
    """No more requests should be made now."""


class Denied(Stop):
    """HTTP 403. arXiv takes further requests after one as an attack."""


class Failed(Exception):
    """This request did not work, but may work later."""


class NoSource(Exception):
    """There is no LaTeX to be had for this paper."""


class _Busy(Failed):
    def __init__(self, status: int, retry_after: str) -> None:
        super().__init__(f"HTTP {status}")
        try:
            self.seconds = urllib3.Retry().parse_retry_after(retry_after)
        except urllib3.exceptions.InvalidHeader:
            self.seconds = 0


def _source(status: int, body: bytes) -> bytes:
    if status in (404, 410):
        raise NoSource(f"no source (HTTP {status})")
    if status != 200:
        raise Failed(f"HTTP {status}")
    if len(body) > MAX_ARCHIVE_BYTES:
        raise NoSource(f"over the limit of {MAX_ARCHIVE_BYTES // MB} MB")
    if body.startswith(PDF):
        raise NoSource("submitted as a PDF")
    if not body.startswith(GZIP):
        raise Failed("the reply is not a gzipped source")
    return body


def _page(status: int, body: bytes) -> tuple[list[str], int]:
    """The address of each entry, and how many the whole search found."""
    try:
        feed = ElementTree.fromstring(body)
        entries = feed.findall("entry", _NAMES)
        addresses = [entry.findtext("id", "", _NAMES).strip() for entry in entries]
        if addresses and "/api/errors" in addresses[0] and status < 500:
            raise Stop(f"the search was refused: {entries[0].findtext('summary', '', _NAMES)!r}")
        if status == 200:
            return addresses, int(feed.findtext("search:totalResults", "", _NAMES))
    except (ElementTree.ParseError, ValueError):
        pass
    raise Failed(f"HTTP {status}, with no list of papers")


class Arxiv:
    def __init__(self, url: str, session: requests.Session) -> None:
        self._url, self._session = url.rstrip("/"), session
        scheme, host = urlsplit(url)[:2]
        self._origins = {(scheme, host), (scheme, host.removeprefix("export."))}
        session.headers["User-Agent"] = f"whowrote/{version('whowrote')} (papers fetch)"
        session.headers["Accept-Encoding"] = "identity"

    def newest(self, category: str) -> Iterator[str]:
        """Identifiers without their version, newest first. A page is fetched when it is needed."""
        start, total = 0, _MAX_RESULTS

        def read(status: int, body: bytes) -> tuple[list[str], int]:
            addresses, found = _page(status, body)
            if not addresses and (start or found):  # The API does this now and then.
                raise Failed("an empty page in the middle of the list")
            return addresses, min(found, _MAX_RESULTS)

        while start < total:
            query = {
                "search_query": f"cat:{category}",
                "sortBy": "submittedDate",
                "sortOrder": "descending",
                "start": start,
                "max_results": min(PAGE, _MAX_RESULTS - start),
            }
            addresses, total = self._get(f"/api/query?{urlencode(query)}", read)
            start += len(addresses)
            yield from (match[1] for address in addresses if (match := _ID.search(address)))

    def source(self, identifier: str) -> bytes:
        """As arXiv keeps it: a gzipped tar, or one gzipped file."""
        return self._get(f"/src/{identifier}", _source)

    def _get(self, path: str, read: Callable[[int, bytes], _T]) -> _T:
        for tried in range(1, _TRIES):
            try:
                return read(*self._request(self._url + path))
            except Failed as failure:
                asked = failure.seconds if isinstance(failure, _Busy) else 0
                if asked > _MAX_WAIT:
                    raise Stop(f"it asks for a wait of {asked / 60:.0f} minutes") from None
                time.sleep(max(asked, PAUSE * 2**tried))
        try:
            return read(*self._request(self._url + path))
        except _Busy as busy:
            raise Stop(f"it is still busy after {_TRIES} tries ({busy})") from None

    def _request(self, url: str) -> tuple[int, bytes]:
        for _ in range(_REDIRECTS + 1):
            time.sleep(PAUSE)  # Before the first too: another run may have just ended.
            try:
                with self._session.get(
                    url, stream=True, timeout=_TIMEOUT, allow_redirects=False
                ) as reply:
                    status = reply.status_code
                    if status == 403:
                        raise Denied("access was denied (HTTP 403)")
                    if status in (429, 503):
                        raise _Busy(status, reply.headers.get("Retry-After", ""))
                    if not reply.is_redirect:
                        return status, _body(reply)
            except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
                raise Failed(f"the connection failed ({type(error).__name__})") from None
            url = urljoin(url, reply.headers["Location"])
            if urlsplit(url)[:2] not in self._origins:
                raise Stop(f"it redirects to another site, {url!r}. If that is right, use --url")
        raise Failed("too many redirects")


def _body(reply: requests.Response) -> bytes:
    """Undecoded, since arXiv labels a gzipped source with Content-Encoding."""
    body = bytearray()
    for chunk in reply.raw.stream(1 << 16, decode_content=False):
        body += chunk
        if len(body) > MAX_ARCHIVE_BYTES:
            break
    return bytes(body)
