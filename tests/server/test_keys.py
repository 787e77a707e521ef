from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.running import refusal
from whowrote_server.problem import Problem
from whowrote_server.teams.keys import Keys


def test_keys_take_effect_without_a_restart(serve, whowrote):
    server = serve()
    assert server.detect([]).ok
    key = whowrote("keys", "add", "ops").stdout.removesuffix("\n")
    assert server.detect([], key).ok
    assert refusal(server.detect([])) == (401, "key_required")
    assert refusal(server.detect([], key + "é")) == (401, "wrong_key")
    assert refusal(server.get("/metrics")) == (401, "key_required")
    assert all(server.get(path).ok for path in ("/", "/health", "/openapi.json"))

    listed = whowrote("keys", "list").stdout
    assert listed.startswith("ops ")
    assert key not in listed

    assert "refuses everyone" in whowrote("keys", "revoke", "ops").stderr
    assert refusal(server.detect([], key)) == (401, "wrong_key")
    assert refusal(server.detect([])) == (401, "key_required")


def test_a_damaged_or_missing_file_does_not_open_the_server(serve, keys):
    key = keys.add("ops")
    server = serve()
    keys.path.write_text("{")
    assert refusal(server.detect([], key)) == (503, "keys_unreadable")
    keys.path.unlink()
    assert refusal(server.detect([])) == (401, "key_required")


def test_only_a_hash_is_stored_and_only_its_owner_reads_it(keys):
    key = keys.add("ops")
    assert key.removeprefix("ww_") not in keys.path.read_text()
    assert keys.path.stat().st_mode & 0o777 == 0o600


def test_keys_added_at_once_are_all_kept(keys):
    with ThreadPoolExecutor(8) as pool:
        secrets = list(pool.map(lambda number: Keys().add(f"user{number}"), range(8)))
    assert [keys.find(secret).name for secret in secrets] == [f"user{n}" for n in range(8)]


def test_a_file_of_a_later_format_is_left_alone(keys):
    keys.path.write_text('{"format": 2, "keys": []}')
    with pytest.raises(Problem, match="newer whowrote"):
        keys.add("ops")
    assert '"format": 2' in keys.path.read_text()


def test_names_are_checked(keys):
    keys.add("ops")
    with pytest.raises(Problem, match="already has a key"):
        keys.add("ops")
    with pytest.raises(Problem, match="letters"):
        keys.add("\x1b[31m")
    with pytest.raises(Problem, match="No key is named"):
        keys.revoke("nobody")
