import secrets
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.server.running import WHOWROTE, end_group, environment, free_port, wait_until
from tests.server.samples import CASUAL, CHATBOT

LOCAL = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # On any system, this keeps Ray on loopback.
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_AUTH_MODE": "token",
    "RAY_AUTH_TOKEN": secrets.token_hex(),
}


@pytest.fixture
def cluster():
    # Not under tmp_path, since Ray's sockets need a short path.
    with tempfile.TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True) as folder:
        home, port = Path(folder), free_port()
        # Without this file, Ray asks cloud metadata services where it is running.
        (home / "ray_bootstrap_config.yaml").write_text("{}")
        with (home / "log").open("w") as log:
            head = subprocess.Popen(
                [
                    *(WHOWROTE.with_name("ray"), "start", "--head", "--block", f"--port={port}"),
                    *("--num-cpus=2", "--include-dashboard=false", f"--temp-dir={home}"),
                    "--object-store-memory=200000000",
                ],
                env=environment(home, HOME=folder, PYTHONUNBUFFERED="1", **LOCAL),
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

        def started():
            said = (home / "log").read_text()
            assert head.poll() is None, said
            return "Ray runtime started" in said

        try:
            wait_until(started, "Ray", every=0.2)
            yield f"127.0.0.1:{port}"
        finally:
            end_group(head)


def test_a_cluster_gives_the_same_output(whowrote, dump, cluster, tmp_path):
    rows = [{"text": CHATBOT}, {"text": f"\ud800 {CASUAL}"}, "{broken"] + [{"text": "Hi"}] * 200
    name = dump(rows * 45)  # More than one round of batches.
    whowrote("scan", name, "--out", "alone.csv")
    done = whowrote("scan", name, "--out", "ray.csv", "--ray", cluster, **LOCAL)
    assert done.returncode == 0, done.stderr
    assert "Flagged 45 of 90" in done.stderr
    for ending in ("csv", "csv.bad-rows.txt"):
        assert (tmp_path / f"ray.{ending}").read_text() == (
            tmp_path / f"alone.{ending}"
        ).read_text()


def test_no_cluster_is_a_clear_error(whowrote, forum):
    done = whowrote("scan", forum, "--ray", f"127.0.0.1:{free_port()}", **LOCAL)
    assert done.returncode == 1
    assert "ray start --head" in done.stderr
