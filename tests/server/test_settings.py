from dataclasses import fields
from pathlib import Path

import pytest
from typer.testing import CliRunner

from whowrote_server.cli import app_for
from whowrote_server.settings import Settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("port", "70000"),
        ("port", "http"),
        ("host", " "),
        ("device", "tpu"),
        ("threads", "0"),
        ("public-names", "https://example.com"),
        ("rate-limit", "fast"),
        ("rate-limit", "0/minute"),
        ("redis", "secret@localhost"),
        ("redis", "redis://:secret@localhost:port"),
        ("writer-url", "localhost:8080"),
        ("writer-url", "http://me:secret@localhost/v1"),
        ("cache-mb", "-1"),
        ("log-level", "loud"),
    ],
)
def test_a_bad_value_names_itself(name, value):
    variable = "WHOWROTE_" + name.upper().replace("-", "_")
    by_flag = CliRunner().invoke(app_for("doctor"), ["doctor", f"--{name}", value])
    by_variable = CliRunner().invoke(app_for("doctor"), ["doctor"], env={variable: value})
    assert by_flag.exit_code == by_variable.exit_code == 2
    assert f"--{name}" in by_flag.stderr
    assert variable in by_variable.stderr
    assert "secret" not in by_flag.stderr + by_variable.stderr


def test_a_taken_port_stops_the_start(server, whowrote):
    done = whowrote("serve", WHOWROTE_PORT=str(server.port))
    assert done.returncode == 1
    assert f"Port {server.port} is in use" in done.stderr


def test_a_folder_with_no_model_stops_the_start(whowrote, tmp_path):
    done = whowrote("serve", "--port", 0, "--model", tmp_path)
    assert done.returncode != 0
    assert str(tmp_path) in done.stderr


def test_cuda_without_cuda_stops_the_start(whowrote):
    done = whowrote("serve", "--port", 0, "--device", "cuda", CUDA_VISIBLE_DEVICES="")
    assert done.returncode != 0
    assert "--device cpu" in done.stderr


def test_the_docs_list_every_setting():
    page = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text()
    for setting in fields(Settings):
        assert f"`--{setting.name.replace('_', '-')}` | `WHOWROTE_{setting.name.upper()}`" in page
