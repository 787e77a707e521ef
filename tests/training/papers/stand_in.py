"""A stand-in for arXiv on loopback, after its API manual and its page on media types."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

_FEED = """<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">
  <id>http://arxiv.org/api/query-id</id>
  <opensearch:totalResults> {total} </opensearch:totalResults>
  {entries}
</feed>"""


def feed(addresses, total, summary="An abstract."):
    entry = "<entry><id>\n http://arxiv.org/{}\n</id><summary>{}</summary></entry>"
    entries = "".join(entry.format(address, summary) for address in addresses)
    return _FEED.format(total=total, entries=entries).encode()


class _Call(BaseHTTPRequestHandler):
    def do_GET(self):
        server, (_, _, path, query, _) = self.server, urlsplit(self.path)
        server.paths.append(path)
        server.times.append(time.monotonic())
        server.agent = self.headers["User-Agent"]
        if faults := server.faults.get(path):
            status, headers, body = faults.pop(0)
        elif path == "/api/query":
            status, headers, body = 200, {}, self._search(dict(parse_qsl(query)))
        else:
            body = server.sources.get(path.removeprefix("/src/"), b"")
            status = 200 if body else 404
            headers = {} if body.startswith(b"%PDF") else {"Content-Encoding": "x-gzip"}
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body)

    def _search(self, query):
        assert (query["sortBy"], query["sortOrder"]) == ("submittedDate", "descending")
        listed = self.server.categories.get(query["search_query"].removeprefix("cat:"), [])
        start, size = int(query["start"]), int(query["max_results"])
        assert size <= 2000
        return feed([f"abs/{name}v2" for name in listed[start : start + size]], len(listed))

    def log_message(self, *_):
        pass


class StandIn(HTTPServer):
    """`faults` maps a path to the (status, headers, body) of its next replies."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Call)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.categories, self.sources, self.faults = {}, {}, {}
        self.paths, self.times = [], []
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
