"""A stand-in for an OpenAI-compatible endpoint, for the faults that a real one will not stage."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Call(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.calls.append(self)
        with suppress(ConnectionError):
            self.server.answer(self)

    def begin(self, status=200, kind="text/event-stream", **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def send(self, finish=None, **delta):
        chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def say(self, *texts, finish="stop"):
        self.begin()
        for text in texts:
            self.send(content=text)
        self.send(finish)

    def fail(self, status, code=None):
        self.begin(status, "application/json", **{"Retry-After": "0.01"})
        quoting = {"message": json.dumps(self.body), "code": code}
        self.wfile.write(json.dumps({"error": quoting}).encode())

    def hang(self):
        self.server.released.wait()

    def log_message(self, *_):
        pass


class Mock(ThreadingHTTPServer):
    """Set `answer` to a function of the call."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Call)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/v1"
        self.calls, self.released = [], threading.Event()
        self.answer = lambda call: call.say("Hello", " there.")
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *_):
        self.released.set()
        self.shutdown()
        self.server_close()
