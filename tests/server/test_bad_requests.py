import json

import pytest

from tests.server.running import refusal
from whowrote_server.api.schema import BATCH_TEXTS, BODY_BYTES

BODIES = {
    "empty": (b"", 400, "not valid JSON"),
    "cut short": (b'{"texts": ["a"', 400, "not valid JSON"),
    "not UTF-8": (b'{"texts": ["\xff"]}', 400, "utf-8"),
    "deep": (b"[" * 200_000, 400, "nested"),
    "huge number": (b"9" * 10_000, 400, "not valid JSON"),
    "list": (b'["a"]', 422, "object"),
    "no texts": (b"{}", 422, "texts: Field required"),
    "misspelt": (b'{"text": "a"}', 422, "Unknown field 'text'"),
    "empty name": (b'{"texts": [], "": 1}', 422, "Unknown field ''"),
    "surrogate name": (b'{"texts": [], "\\ud800": 1}', 422, "Unknown field"),
    "one string": (b'{"texts": "a"}', 422, "texts: Input should be a valid list"),
    "null text": (b'{"texts": ["a", null]}', 422, "texts.1"),
    "sensitivity": (b'{"texts": [], "sensitivity": "high"}', 422, "'balanced'"),
    "surrogate value": (b'{"texts": [], "sensitivity": "\\ud800"}', 422, "sensitivity"),
    "explain": (b'{"texts": [], "explain": "yes"}', 422, "explain"),
    "many": (json.dumps({"texts": ["a"] * (BATCH_TEXTS + 1)}).encode(), 413, str(BATCH_TEXTS)),
}


@pytest.mark.parametrize(("body", "status", "cause"), BODIES.values(), ids=BODIES)
def test_a_bad_body_is_refused_with_its_cause(server, body, status, cause):
    response = server.request("POST", "/v1/detect", data=body)
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_the_body_limit_is_exact(server, send):
    body = b'{"texts": []}'.ljust(BODY_BYTES)
    assert server.request("POST", "/v1/detect", data=send(body)).ok
    response = server.request("POST", "/v1/detect", data=send(body + b"  "))
    assert refusal(response) == (413, "body_too_large")


@pytest.mark.parametrize(
    ("rest", "status"),
    [
        (b"Content-Length: 99999999999\r\n\r\n", b"413"),
        (b"Transfer-Encoding: chunked\r\n\r\nnot a chunk\r\n", b"400"),
    ],
)
def test_bad_framing_is_refused_without_waiting_for_a_body(server, rest, status):
    with server.connect() as connection:
        connection.sendall(b"POST /v1/detect HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert connection.recv(100).split()[1] == status


def test_wrong_routes_and_methods_get_json(server):
    assert refusal(server.get("/v1/nothing")) == (404, "not_found")
    assert refusal(server.get("/static/..%2Froutes.py")) == (404, "not_found")
    response = server.get("/v1/detect")
    assert refusal(response) == (405, "method_not_allowed")
    assert "POST" in response.headers["Allow"]
