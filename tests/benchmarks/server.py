"""`make bench`: the server through HTTP with no cache, beside BERT-base on the same posts."""

import argparse
import itertools
import json
import lzma
import os
import random
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import psutil

from tests.server.running import Server
from tests.server.samples import CHATBOT
from whowrote.detect.result import MAX_CHARACTERS

ROOT = Path(__file__).parents[2]
BASELINE = "google-bert/bert-base-uncased"
CLIENTS = (1, 4, 16, 64)
POSTS_A_REQUEST = (1, 16)


def default_files():
    """Forum posts from the labelled data; without it, the repository's model-written ones."""
    data = Path(os.environ.get("WHOWROTE_KIT", ROOT.parent / "shared")) / "data/detect/test"
    forums = [file for site in ("reddit", "so", "se") for file in data.glob(f"{site}_*")]
    return sorted(forums or (ROOT / "training/mirrors").glob("*.jsonl.xz"))


def choose_posts(files, count, server):
    """A seeded sample of those that get scored, since skipping a short post costs nothing."""
    texts = []
    for file in files:
        with (lzma.open if file.suffix == ".xz" else open)(file, "rt", encoding="utf-8") as lines:
            texts += [json.loads(line)["text"] for line in lines if line.strip()]
    texts = list(dict.fromkeys(texts))
    random.Random(0).shuffle(texts)
    chosen = []
    for start in range(0, len(texts), 64):
        batch = texts[start : start + 64]
        results = server.detect(batch).json()["results"]
        chosen += [pair for pair in zip(batch, results, strict=True) if "reason" not in pair[1]]
        if len(chosen) >= count:
            break
    if not chosen:
        sys.exit("None of these posts can be scored.")
    return zip(*chosen[:count], strict=True)


def time_baseline(posts):
    from transformers import logging, pipeline

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    classify = pipeline("text-classification", BASELINE, device="cpu", truncation=True)
    classify(posts[0])
    latencies = [timed(classify, post) for post in posts]
    return len(posts) / sum(latencies), latencies


def time_server(server, posts, clients, size, seconds):
    # Each lap ends its posts differently, so that no two texts in flight can be merged.
    texts = (post + "\n" * lap for lap in itertools.count() for post in posts)
    bodies = [
        json.dumps({"texts": list(itertools.islice(texts, size))}) for _ in range(8192 // size)
    ]
    turns = itertools.cycle(bodies)

    def ask(connection, body):
        connection.request("POST", "/v1/detect", body.encode())
        response = connection.getresponse()
        reply = response.read()
        assert response.status == 200, reply

    def client(_):
        latencies = []
        with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
            while time.perf_counter() < started + seconds:
                latencies.append(timed(ask, connection, next(turns)))
        return latencies

    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        latencies = list(itertools.chain.from_iterable(pool.map(client, range(clients))))
    return size * len(latencies) / (time.perf_counter() - started), latencies


def timed(function, *arguments):
    started = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - started


def megabytes(*processes):
    """Resident memory. Pages that two of them share are counted twice."""
    return sum(process.memory_info().rss for process in processes) / 1e6


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings):
    print()
    row(*headings)
    row(*["---"] * len(headings))


def figures(rate, latencies, baseline, memory):
    ordered = sorted(latencies)
    waits = (statistics.median(ordered), ordered[int(0.99 * len(ordered))])
    milliseconds = (f"{1000 * wait:,.0f}" for wait in waits)
    return f"{rate:,.1f}", f"{rate / baseline:.1f}", *milliseconds, f"{memory:,.0f}"


def measure(server, ready, options):
    processes = psutil.Process(server.process.pid), server.worker
    info = server.get("/v1/info").json()
    files = options.posts or default_files()
    posts, results = choose_posts(files, options.count, server)
    print(
        f"{info['model']} on {info['provider']}, {psutil.cpu_count()} cores,"
        f" ready in {ready:.1f} s. {len(posts)} scored posts from {len(files)} files,"
        f" of {statistics.mean(result['words'] for result in results):.0f} words on average;"
        f" {sum(bool(result['passages']) for result in results)} are flagged."
    )
    baseline, latencies = time_baseline(posts)
    table(
        *("System", "Clients", "Posts a request", "Posts a second", "Times the baseline"),
        *("Median, ms", "99th percentile, ms", "Memory, MB"),
    )
    row("BERT-base", 1, 1, *figures(baseline, latencies, baseline, megabytes(psutil.Process())))
    for size, clients in itertools.product(POSTS_A_REQUEST, CLIENTS):
        measured = time_server(server, posts, clients, size, options.seconds)
        row("whowrote", clients, size, *figures(*measured, baseline, megabytes(*processes)))

    table("Characters of AI text", "ms", "ms for each 1,000")
    for length in (MAX_CHARACTERS // 100, MAX_CHARACTERS // 10, MAX_CHARACTERS):
        text = (f"{CHATBOT}\n\n" * (length // len(CHATBOT) + 1))[:length]
        taken = 1000 * statistics.median(timed(server.detect, [text]) for _ in range(3))
        row(f"{length:,}", f"{taken:,.0f}", f"{1000 * taken / length:.1f}")
    assert server.metric("whowrote_cache_hits_total") == 0


def main():
    parser = argparse.ArgumentParser("make bench ARGS=", description=__doc__)
    parser.add_argument("--posts", type=Path, nargs="+", help="JSON Lines with `text`, or its .xz")
    parser.add_argument("--count", type=int, default=256, help="how many of the posts to use")
    parser.add_argument("--seconds", type=float, default=6, help="the length of each run")
    parser.add_argument("--model", type=Path, help="a model folder in place of the shipped one")
    parser.add_argument("--device", default="cpu", help="for the server; the baseline uses the CPU")
    options = parser.parse_args()
    settings = ["--cache-mb", 0, "--device", options.device]
    settings += ["--model", options.model.absolute()] if options.model else []
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        with Server(Path(home), *settings) as server:
            server.get("/health")
            measure(server, time.perf_counter() - started, options)


if __name__ == "__main__":
    main()
