"""`make bench-writer`: the local writer beside `transformers`, and the server as it writes."""

import argparse
import json
import lzma
import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil

from tests.benchmarks.server import megabytes, row, table, timed
from tests.server.running import MODELS, Server, events
from tests.server.samples import CASUAL, casual_posts
from whowrote.detect.encoder import usable_cores
from whowrote.writer import DEFAULT
from whowrote.writer.interface import Message, Sampling
from whowrote.writer.local import LocalWriter

PAPERS = Path(__file__).parents[2] / "training" / "papers" / "papers.jsonl.xz"
ROWS = (1, 6)
# Model-written. All differ, so that no cache can answer for them.
SENTENCES = (
    "My landlord finally replaced the boiler after we had complained about it for three months.",
    "If you keep the receipt, most shops will give you a refund within a month.",
    "The update broke my printer, and nobody at the company could tell me why.",
    "Does anyone know why the tests pass on my laptop but fail on the build server?",
    "I stopped drinking coffee after lunch because it was keeping me awake at night.",
    "Although the course was expensive, it taught me more than my whole degree did.",
    "Our neighbours park in front of the gate whenever they have guests for dinner.",
    "You should back up the database before you try to change any of the tables.",
)


def prompt(run):
    return f"{run}. Go on with this story, at length. {CASUAL[:450]}"


def time_ours(writer, run, rows, tokens):
    """Seconds to the first token, and to the last."""
    started, first = time.perf_counter(), None
    for piece in writer.write([[Message("user", prompt(run))]] * rows, Sampling(tokens, seed=run)):
        first = first or time.perf_counter()
        assert piece.finish in (None, "length")
    return first - started, time.perf_counter() - started


def time_transformers(model, writer, run, rows, tokens):
    import torch

    class Clock:
        def put(self, _):
            times.append(time.perf_counter())  # For the prompt, and then for each token.

        def end(self):
            pass

    times, ids = [], torch.tensor([writer.tokens.of([Message("user", prompt(run))])])
    lengths = {"min_new_tokens": tokens, "max_new_tokens": tokens, "num_return_sequences": rows}
    sampling = {"do_sample": True, "top_k": 50, "top_p": 0.95}
    model.generate(ids, attention_mask=torch.ones_like(ids), streamer=Clock(), **lengths | sampling)
    return times[1] - times[0], times[-1] - times[0]


def compare(options):
    import torch
    from transformers import AutoModelForCausalLM, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.set_num_threads(options.threads)
    writer = LocalWriter(options.model, "cpu", options.threads)
    writer.tokens.special = frozenset()  # As with `min_new_tokens`, no text ends early.
    length = len(writer.tokens.of([Message("user", prompt(0))]))
    print(
        f"{writer.model} on {options.threads} threads: {options.tokens} tokens after a prompt of"
        f" {length}, the median of {options.runs} runs."
    )
    engines = {}
    for name in options.baselines:
        model = AutoModelForCausalLM.from_pretrained(options.model, dtype=getattr(torch, name))
        engines[f"`transformers`, {name}"] = partial(time_transformers, model, writer)
    engines["whowrote"] = partial(time_ours, writer)
    table(
        "Engine", "Texts at once", "First token, s", "Tokens a second after it", "Times the first"
    )
    for rows in ROWS:
        rates = []
        for name, engine in engines.items():
            runs = range(rows * 100, rows * 100 + options.runs)
            times = [engine(run, rows, options.tokens) for run in runs]
            first = statistics.median(first for first, _ in times)
            rest = statistics.median(last - first for first, last in times)
            rates.append(rows * (options.tokens - 1) / rest)
            row(name, rows, f"{first:.2f}", f"{rates[-1]:.1f}", f"{rates[-1] / rates[0]:.1f}")


def first_sentence(server, text):
    started = time.perf_counter()
    news = events(server.paraphrase(text, seed=0, stream=True))
    assert next(news)[0] == "sentence"
    seconds = time.perf_counter() - started
    list(news)
    return seconds


def time_writing(server, route, **fields):
    """Seconds to the first sentence and to the last, and the words written."""
    started = time.perf_counter()
    news = events(server.write(route, **fields, seed=0, stream=True))
    assert next(news)[0] == "text"
    first = time.perf_counter() - started
    *_, (_, whole) = news
    return first, time.perf_counter() - started, len(whole["text"].split())


def measure_writing(server):
    lines = lzma.decompress(PAPERS.read_bytes()).splitlines()
    papers = [json.loads(line)["abstract"] for line in lines[::40]]
    stories = [
        {"title": text, "verdict": "NTA", "anchors": ["my sister"]} for text in SENTENCES[:3]
    ]
    asked = {
        "Story": ("story", stories),
        "Section": ("paper", [{"abstract": text, "section": "method"} for text in papers]),
        "Next section": ("paper", [{"abstract": papers[-1], "section": "results"}]),
    }
    table("Over HTTP", "Requests", "First words, s", "Slowest, s", "Words a second")
    for name, (route, bodies) in asked.items():
        first, last, words = zip(*(time_writing(server, route, **b) for b in bodies), strict=True)
        waits = (f"{wait:.2f}" for wait in (statistics.median(first), max(first)))
        row(name, len(bodies), *waits, f"{sum(words) / sum(last):.0f}")


def time_detection(server, seconds):
    """One client asks for a post every 100 ms or so."""
    latencies, posts, end = [], casual_posts(64), time.perf_counter() + seconds
    while time.perf_counter() < end:
        latencies.append(timed(server.detect, [posts[len(latencies) % len(posts)]]))
        time.sleep(0.1)
    return latencies


def show(name, latencies, server):
    waits = statistics.median(latencies), max(latencies)
    memory = megabytes(psutil.Process(server.process.pid), server.worker)
    row(name, len(latencies), *(f"{1000 * wait:,.0f}" for wait in waits), f"{memory:,.0f}")


def measure(server, options):
    table("Over HTTP", "Requests", "Median, ms", "Slowest, ms", "Memory, MB")
    server.detect([CASUAL])
    show("Detecting a post", time_detection(server, options.seconds), server)
    with ThreadPoolExecutor() as pool:
        loading, latencies = pool.submit(first_sentence, server, SENTENCES[0]), []
        while not loading.done():
            latencies += time_detection(server, 0.1)
    show("Detecting a post, while the writer loads", latencies, server)
    show("First paraphrased sentence, with loading", [loading.result()], server)
    texts = SENTENCES[1 : 1 + 2 * options.runs]
    show("First paraphrased sentence", [first_sentence(server, text) for text in texts], server)
    with server.begin("/v1/paraphrase", text=" ".join(casual_posts(100))):
        latencies = time_detection(server, options.seconds)
        assert server.metric("whowrote_queue_jobs", queue="writing") == 1
    show("Detecting a post, while text is written", latencies, server)


def main():
    parser = argparse.ArgumentParser("make bench-writer ARGS=", description=__doc__)
    parser.add_argument("--model", default=DEFAULT)
    parser.add_argument("--threads", type=int, default=usable_cores())
    parser.add_argument("--tokens", type=int, default=48, help="how many each text has")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=10, help="how long to time detection")
    parser.add_argument("--baselines", nargs="+", default=["float32", "bfloat16"], help="dtypes")
    options = parser.parse_args()
    os.environ["WHOWROTE_MODELS"] = str(MODELS)
    compare(options)
    settings = ("--writer-model", options.model, "--threads", options.threads, "--device", "cpu")
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home), *settings, "--cache-mb", 0) as server,
    ):
        measure(server, options)
        measure_writing(server)


if __name__ == "__main__":
    main()
