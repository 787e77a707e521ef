import json
import os
import threading

import pytest
from flask import Flask, request
from werkzeug.serving import make_server

import whowrote
from whowrote_training.rows import read_rows

POST = "Here is a new post on that subject, and it is long enough to be kept by the filter. " * 3


@pytest.fixture
def endpoint():
    """A stand-in endpoint on loopback. `script` holds its next replies: a status, or a text."""
    app, script, seen = Flask(__name__), [], []

    @app.post("/v1/chat/completions")
    def complete():
        seen.append((request.headers["Authorization"], request.json["messages"][0]["content"]))
        step = script.pop(0) if script else POST
        if isinstance(step, int):
            return {"error": {"message": "no"}}, step, {"retry-after-ms": "1"}
        choice = {"message": {"role": "assistant", "content": step}, "finish_reason": "stop"}
        return {"choices": [choice], "usage": {"prompt_tokens": 70, "completion_tokens": 50}}

    server = make_server("127.0.0.1", 0, app)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}/v1", script, seen
    server.shutdown()


def test_mirror_retries_resumes_and_counts_tokens(endpoint, tmp_path, write_rows, run):
    url, script, seen = endpoint
    posts, out = write_rows(tmp_path / "posts.jsonl", 4, 1), tmp_path / "mirrors.jsonl"
    line = ["mirror", posts, "--out", out, "--url", url, "--model", "m", "--parallel", "1"]
    env = os.environ | {"OPENAI_API_KEY": "meant-for-another-host"}

    script += [429, POST, "I can't help with that.", 401, 401]
    stopped = run(*line, env=env)
    assert stopped.returncode == 1
    assert "Wrote 1 mirrors" in stopped.stderr
    assert "140 in, 100 out" in stopped.stderr

    script.clear()
    out.write_text(out.read_text() + '{"text": "cut sho')
    assert "Wrote 3 mirrors" in run(*line, env=env).stdout
    rows = read_rows([out])
    assert len({row.mirror_of for row in rows}) == len(rows) == 4
    assert {(row.text, row.label, row.group) for row in rows} == {(POST.strip(), "ai", "g")}
    assert {key for key, _ in seen} == {"Bearer none"}


def test_a_reply_that_copies_the_person_is_dropped(endpoint, tmp_path, write_rows, run):
    url, script, _ = endpoint
    posts, out = write_rows(tmp_path / "posts.jsonl", 1, 0), tmp_path / "mirrors.jsonl"
    script.append(POST + json.loads(posts.read_text())["text"])
    assert "Wrote 0" in run("mirror", posts, "--out", out, "--url", url, "--model", "m").stdout


def test_mine_keeps_the_highest_scoring_people(tmp_path, write_rows, run):
    posts, out = write_rows(tmp_path / "posts.jsonl", 40, 5), tmp_path / "mined.jsonl"
    assert run("mine", posts, "--out", out, "--count", "3").returncode == 0
    people = [row.text for row in read_rows([posts]) if row.label == "human"]
    scores = sorted((whowrote.detect(text).score or 0 for text in people), reverse=True)
    assert [(row.source, row.score) for row in read_rows([out])] == [
        ("mined", s) for s in scores[:3]
    ]
