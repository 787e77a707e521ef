import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import redis

from tests.server.running import free_port, refusal, wait_until


@contextmanager
def redis_server(port, folder):
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    client = redis.Redis.from_url(f"redis://127.0.0.1:{port}")

    def answers():
        with suppress(redis.ConnectionError):
            return client.ping()

    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process, client:
        try:
            wait_until(answers, "Redis")
            yield client
        finally:
            process.kill()


def statuses(key, *servers):
    return [server.detect([], key).status_code for server in servers]


def test_each_key_has_its_own_limit(serve, keys):
    first, second = keys.add("first"), keys.add("second")
    server = serve("--rate-limit", "2/hour")
    assert statuses(first, server, server) == [200, 200]
    spent = server.detect([], first)
    assert refusal(spent) == (429, "rate_limited")
    assert 3000 < int(spent.headers["Retry-After"]) <= 3601
    assert server.get("/v1/info", key=first).json()["limits"]["rate"] == "2/hour"
    assert statuses(second, server) == [200]


def test_a_keyless_server_has_no_limit(serve):
    server = serve("--rate-limit", "1/hour")
    assert statuses(None, server, server, server) == [200] * 3


def test_requests_that_meet_a_hung_redis_are_answered(serve, keys):
    key = keys.add("ops")
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor(8) as pool:
        server = serve("--redis", f"redis://127.0.0.1:{silent.getsockname()[1]}")
        assert list(pool.map(lambda _: statuses(key, server), range(8))) == [[200]] * 8


def test_replicas_share_a_limit_and_outlive_redis(serve, keys, tmp_path):
    before, during, probe, after = map(keys.add, ["before", "during", "probe", "after"])
    port = free_port()
    one, two = (
        serve("--rate-limit", "2/hour", "--redis", f"redis://127.0.0.1:{port}") for _ in range(2)
    )
    with redis_server(port, tmp_path):
        assert statuses(before, one, two, one, two) == [200, 200, 429, 429]

    # Each counts alone meanwhile.
    assert statuses(during, one, two, one, two, one, two) == [200, 200, 200, 200, 429, 429]

    with redis_server(port, tmp_path) as client:

        def both_count_in_redis():
            client.flushall()
            statuses(probe, one, two)
            return [client.get(name) for name in client.scan_iter()] == [b"2"]

        wait_until(both_count_in_redis, "the replicas to return to Redis", every=0.5)
        assert statuses(after, one, two, one, two) == [200, 200, 429, 429]
