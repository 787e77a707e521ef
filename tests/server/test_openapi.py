import json
import subprocess

from tests.server.running import PATIENCE, WHOWROTE

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,negative_data_rejection,positive_data_acceptance"
)


def test_the_command_prints_what_the_server_serves(whowrote, server):
    assert json.loads(whowrote("openapi").stdout) == server.get("/openapi.json").json()


def test_schemathesis_finds_no_500_and_no_undocumented_reply(writing_server, tmp_path):
    server = writing_server
    (tmp_path / "schemathesis.toml").write_text(  # Its own list of refusals lacks 413.
        "[checks.negative_data_rejection]\nexpected-statuses = [400, 405, 413, 422]\n"
    )
    done = subprocess.run(
        [
            *(WHOWROTE.with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
            *("--checks", CHECKS, "--max-examples", "100", "--seed", "1"),
            *("--suppress-health-check", "all", "--request-timeout", str(PATIENCE)),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=5 * PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert server.metric("whowrote_requests_total", status="500") == 0
