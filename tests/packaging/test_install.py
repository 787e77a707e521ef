"""Installs the working tree as a user would: elsewhere, in a new environment, with no extras."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.server.running import Server, environment, free_port, refusal, run
from tests.server.samples import CHATBOT

ROOT = Path(__file__).parents[2]


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A new repository of the files that git tracks here, or would."""
    folder = tmp_path_factory.mktemp("repository")
    names = call("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), names.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Copy"]):
        call(*git, "-c", "core.compression=0", *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built from the source archive, as a release is."""
    folder = tmp_path_factory.mktemp("dist")
    call(sys.executable, "-m", "build", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, repository, tmp_path_factory):
    """The `bin` folder of a new environment."""
    folder = tmp_path_factory.mktemp("environment")
    call(sys.executable, "-m", "venv", "--without-pip", folder)
    from_git = request.param == "git"
    source = f"git+{repository.as_uri()}" if from_git else request.getfixturevalue("wheel")
    pip = (sys.executable, "-m", "pip", "--python", folder / "bin" / "python")
    call(*pip, "install", "--no-compile", source)
    yield folder / "bin"
    shutil.rmtree(folder)


def test_the_wheel_is_under_95_mb_and_carries_the_model_card_and_licence(wheel):
    assert wheel.stat().st_size < 95e6
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert "whowrote/models/detector/README.md" in names
    assert any(name.endswith("licenses/LICENSE") for name in names)


def test_the_commands_work_without_torch(installed, tmp_path):
    assert not list(installed.parent.glob("lib/*/site-packages/torch"))
    where = {"home": tmp_path, "program": installed / "whowrote"}
    checked = run("check", "--json", "-", stdin=CHATBOT.encode(), **where)
    assert json.loads(checked.stdout)["results"][0]["verdict"] == "likely_ai"

    (tmp_path / "posts.csv").write_text(f"text\n{CHATBOT}\n")
    assert "Flagged 1 of 1" in run("scan", "posts.csv", "--report", "report.html", **where).stderr

    for command in (["paraphrase", "-"], ["download"]):
        assert "pip install '.[write]'" in run(*command, **where).stderr

    doctor = run("doctor", "--port", 0, **where)
    assert doctor.returncode == 0, doctor.stdout
    assert str(installed.parent) in doctor.stdout


def test_it_serves_with_the_images_settings_and_passes_its_health_check(installed, tmp_path):
    dockerfile = (ROOT / "Dockerfile").read_text()
    python, *probe = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", dockerfile, re.S)[1])

    def healthy(port):
        variables = environment(tmp_path, WHOWROTE_PORT=str(port))
        done = subprocess.run([installed / python, *probe], env=variables, capture_output=True)
        return done.returncode == 0

    program = installed / "whowrote"
    key = run("keys", "add", "ops", home=tmp_path, program=program).stdout.strip()
    host = re.search(r"WHOWROTE_HOST=(\S+)", dockerfile)[1]
    with Server(tmp_path, program=program, WHOWROTE_HOST=host) as server:
        assert server.detect([CHATBOT], key).json()["results"][0]["verdict"] == "likely_ai"
        for path in ("/", "/static/page.js", "/extension/chrome.zip", "/extension/firefox.zip"):
            assert server.get(path).ok, path
        assert healthy(server.port)
        pairs = {"pairs": [["The cat sat down.", "The cat took a seat."]]}
        assert server.request("POST", "/v1/retention", key, json=pairs).ok
        assert server.get("/v1/info", key=key).json()["writer"]["state"] == "not_installed"
        assert refusal(server.paraphrase(CHATBOT, key)) == (501, "not_installed")
    assert not healthy(free_port())
