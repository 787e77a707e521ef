import psutil
import pytest

from tests.server.running import free_port, refusal

CHROME = "chrome-extension://" + "a" * 32
FIREFOX = "moz-extension://6f1d3a52-8a3c-4c0e-9d57-1b2a3c4d5e6f"


@pytest.mark.parametrize("origin", [CHROME, FIREFOX])
def test_extensions_may_call(server, origin):
    asking = {
        "Origin": origin,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,content-type",
    }
    allowed = server.request("OPTIONS", "/v1/detect", headers=asking).headers
    assert allowed["Access-Control-Allow-Origin"] == origin
    assert "authorization" in allowed["Access-Control-Allow-Headers"].lower()
    refused = server.request("POST", "/v1/detect", headers={"Origin": origin})
    assert refused.headers["Access-Control-Allow-Origin"] == origin
    assert refused.headers["Access-Control-Expose-Headers"] == "Retry-After"


def test_the_servers_own_page_may_call(server):
    assert server.get("/v1/info", headers={"Origin": server.url}).ok


@pytest.mark.parametrize(
    "origin",
    ["https://example.com", "null", f"{CHROME}.example.com", "http://127.0.0.1:1", "http://[", ""],
)
@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_other_origins_are_refused(server, method, origin):
    response = server.request(method, "/v1/detect", headers={"Origin": origin}, json={"texts": []})
    assert refusal(response) == (403, "foreign_origin")
    assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("host", ["example.com", "localhost.example.com", "192.0.2.1", "[", "a b"])
def test_foreign_hosts_are_refused(server, host):
    assert refusal(server.get("/", headers={"Host": host})) == (403, "foreign_host")


@pytest.mark.parametrize("host", ["localhost:8765", "LOCALHOST", "[::1]:8765"])
def test_loopback_names_are_answered(server, host):
    assert server.get("/v1/info", headers={"Host": host}).ok


@pytest.mark.parametrize("header", ["X-Forwarded-For", "Forwarded", "X-Real-IP", "Via"])
def test_a_proxy_does_not_open_a_keyless_server(server, header):
    assert refusal(server.get("/v1/info", headers={header: "127.0.0.1"})) == (401, "key_required")


def test_nor_does_a_bare_nginx_proxy(server):
    with server.connect() as connection:
        connection.sendall(b"GET /v1/info HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert connection.recv(100).split()[1] == b"401"


@pytest.mark.parametrize("options", [("--host", "0.0.0.0"), ("--public-names", "example.com")])
def test_a_shared_server_does_not_start_without_a_key(whowrote, options):
    done = whowrote("serve", "--port", 0, *options)
    assert done.returncode == 1
    assert "whowrote keys add" in done.stderr


def test_a_shared_server_answers_to_its_names_and_addresses(serve, keys):
    key = keys.add("ops")
    server = serve("--public-names", "ai.example.com")
    for headers in (
        {"Host": "ai.example.com", "Origin": "https://ai.example.com"},
        {"Origin": "https://ai.example.com", "X-Forwarded-For": "192.0.2.7"},
        {"Host": "192.0.2.1:8765"},
    ):
        assert server.get("/v1/info", key=key, headers=headers).ok
    foreign = server.get("/v1/info", key=key, headers={"Host": "example.com"})
    assert refusal(foreign) == (403, "foreign_host")


def test_the_port_variable_does_not_move_the_server_off_loopback(serve):
    server = serve(PORT=str(free_port()), GUNICORN_CMD_ARGS="--bind 0.0.0.0:0")
    sockets = psutil.Process(server.process.pid).net_connections("all")
    assert [each.laddr for each in sockets if each.laddr] == [("127.0.0.1", server.port)]
