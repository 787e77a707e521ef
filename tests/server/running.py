"""The real command and the real server, as the tests and the benchmark start them."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import requests
from prometheus_client.parser import text_string_to_metric_families

WHOWROTE = Path(sys.executable).with_name("whowrote")
MODELS = Path(os.environ.get("WHOWROTE_MODELS") or Path(sys.prefix, "models")).absolute()
PATIENCE = 90  # Seconds. Only a failing test waits this long.


def wait_until(condition, what, every=0.05):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(every)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(home, **extra):
    """The caller's, less whatever would change how whowrote behaves."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("WHOWROTE_", "ORT_"))}
    return kept | {"WHOWROTE_HOME": str(home), "WHOWROTE_MODELS": str(MODELS)} | extra


def run(*arguments, home, stdin=b"", program=WHOWROTE, **variables):
    done = subprocess.run(
        [program, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=environment(home, **variables),
        cwd=home,
        timeout=2 * PATIENCE,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def end_group(process):
    """Stop a process that was started in a session of its own, with its children."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Server:
    def __init__(self, home, *options, program=WHOWROTE, **variables):
        self._log = home / f"server-{time.monotonic_ns()}.log"
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [program, "serve", "--port", "0", *map(str, options)],
                stdout=log,
                stderr=log,
                env=environment(home, **variables),
                cwd=home,
                start_new_session=True,
            )
        try:
            self.port = int(wait_until(self._ready, "the server", every=0.01)[1])
        except BaseException:
            end_group(self.process)
            raise
        self.url = f"http://127.0.0.1:{self.port}"

    def _ready(self):
        assert self.process.poll() is None, self.log
        return re.search(r'is ready at http://\S+:(\d+)"', self.log)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        end_group(self.process)

    @property
    def log(self):
        return self._log.read_text()

    @property
    def worker(self):
        (worker,) = psutil.Process(self.process.pid).children()
        return worker

    def request(self, method, path, key=None, headers=None, **options):
        headers = (headers or {}) | ({"Authorization": f"Bearer {key}"} if key else {})
        with requests.Session() as session:
            session.trust_env = False  # No proxy.
            return session.request(
                method, self.url + path, headers=headers, timeout=PATIENCE, **options
            )

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def detect(self, texts, key=None, **fields):
        return self.request("POST", "/v1/detect", key, json={"texts": texts, **fields})

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)

    def paraphrase(self, text, key=None, **fields):
        body = {"text": text, **fields}
        return self.request("POST", "/v1/paraphrase", key, json=body, stream="stream" in fields)

    def write(self, route, **fields):
        return self.request("POST", f"/v1/{route}", json=fields, stream="stream" in fields)

    def begin_detect(self, texts):
        return self.begin("/v1/detect", texts=texts)

    def begin(self, path, **fields):
        """Send a request, and return its connection without waiting for the reply."""
        body = json.dumps(fields).encode()
        head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
        connection = self.connect()
        connection.sendall(head.encode() + body)
        return connection

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.get("/metrics").text)
        return sum(
            sample.value
            for family in families
            for sample in family.samples
            if sample.name == name and labels.items() <= sample.labels.items()
        )


def refusal(response):
    """The status and the code of an error, which must also have a message."""
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]


def events(response):
    """The name and the data of each server-sent event, as it arrives."""
    assert response.headers["Content-Type"].startswith("text/event-stream"), response.text
    with response:
        for line in response.iter_lines(chunk_size=None):
            if line.startswith(b"event: "):
                name = line.removeprefix(b"event: ").decode()
            elif line.startswith(b"data: "):
                yield name, json.loads(line.removeprefix(b"data: "))
