import json
import logging

from tests.server.samples import CHATBOT
from whowrote_server.teams.logs import log_config


def test_metrics_count_requests_and_verdicts(serve):
    server = serve()
    server.detect([CHATBOT, "hi"])
    server.get("/anything/at/all")
    assert server.metric("whowrote_requests_total", route="/v1/detect", status="200") == 1
    assert server.metric("whowrote_requests_total", route="other", status="404") == 1
    assert server.metric("whowrote_texts_total", verdict="likely_ai") == 1


def test_logs_are_json_and_hold_no_post_or_key(serve, keys):
    key = keys.add("ops")
    server = serve()
    server.detect([f"Zanzibar. {CHATBOT}"], key)
    server.detect(["a"], key, Zanzibar=1)
    server.detect(["a"], "Zanzibar")
    server.get(f"/Zanzibar?key={key}")
    for broken in (f"Zanzibar {key}\r\n\r\n", f"GET / HTTP/1.1\r\nBearer {key}\r\n\r\n"):
        with server.connect() as connection:
            connection.sendall(broken.encode())
            assert b" 400 " in connection.recv(100)
    assert "Zanzibar" not in server.log
    assert key not in server.log
    first = json.loads(server.log.splitlines()[1])
    assert first.items() >= {"route": "/v1/detect", "status": 200, "user": "ops"}.items()


def test_an_exceptions_message_stays_out_of_the_log():
    error = ValueError("Zanzibar")
    record = logging.makeLogRecord({"name": "app", "exc_info": (ValueError, error, None)})
    line = log_config("info")["formatters"]["lines"]["()"]().format(record)
    assert "ValueError" in line
    assert "Zanzibar" not in line


def test_onnx_runtimes_telemetry_is_off(serve, tmp_path):
    """When it is on, it leaves a device id in the user's cache folder."""
    user = tmp_path / "user"
    user.mkdir()
    serve(HOME=str(user), XDG_CACHE_HOME=str(user)).detect([CHATBOT])
    assert list(user.iterdir()) == []
