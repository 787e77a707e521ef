import json
import subprocess

from tests.server.running import PATIENCE, WHOWROTE

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance,negative_data_rejection,positive_data_acceptance"
)
# Its own list of refusals lacks 413, and no schema can say that a title must be English.
SETTINGS = """
[checks.negative_data_rejection]
expected-statuses = [400, 405, 413, 422]

[[operations]]
include-path = ["/v1/story", "/v1/paper"]
checks.positive_data_acceptance.expected-statuses = [200, 422]
"""


def test_the_command_prints_what_the_server_serves(whowrote, server):
    assert json.loads(whowrote("openapi").stdout) == server.get("/openapi.json").json()


def test_schemathesis_finds_no_500_and_no_undocumented_reply(serve, endpoint, tmp_path):
    server = serve("--writer-url", endpoint.url, "--writer-model", "any")
    (tmp_path / "schemathesis.toml").write_text(SETTINGS)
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
