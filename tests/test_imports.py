"""The layers of docs/architecture.md."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
TRAINING = {"whowrote_training", "torch", "transformers", "peft", "sklearn"}
HTTP = {"whowrote_server", "flask", "gunicorn", "werkzeug"}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.split(".")[0]


@pytest.mark.parametrize(
    ("folder", "barred"), [("shared", TRAINING | HTTP), ("server", TRAINING), ("training", HTTP)]
)
def test_a_layer_does_not_import_those_beside_or_above_it(folder, barred):
    found = {path: set(imported(path)) for path in (ROOT / folder).rglob("*.py")}
    assert any("whowrote" in names for names in found.values())
    assert {path: names & barred for path, names in found.items() if names & barred} == {}


@pytest.mark.parametrize(
    ("start", "heavy"),
    [
        ("from whowrote_server.cli import app_for; app_for(None)", {"whowrote", "pydantic"}),
        ("from whowrote_server.cli import app_for; app_for('check')", {"flask", "bs4", "spacy"}),
        ("import whowrote_training.cli", {"torch", "spacy", "sklearn"}),
    ],
)
def test_a_command_starts_without_the_libraries_of_others(start, heavy):
    script = f"import sys; {start}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert not heavy & set(loaded.decode().split())
