import socket

from tests.server.running import free_port


def findings(done):
    return {line.split()[1]: line for line in done.stdout.splitlines()}


def test_it_recognises_a_running_server(whowrote, server):
    found = findings(whowrote("doctor", "--port", server.port))
    assert all(found[name].startswith("ok") for name in ("Install", "Model", "Device", "Port"))
    assert f"running at {server.url}" in found["Port"]


def test_it_says_what_to_do_about_each_fault(whowrote, tmp_path):
    rival = tmp_path / "onnxruntime_gpu-1.0.dist-info"
    rival.mkdir()
    (rival / "METADATA").write_text("Name: onnxruntime-gpu\nVersion: 1.0\n")
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        done = whowrote(
            *("doctor", "--port", taken.getsockname()[1], "--model", "missing"),
            *("--public-names", "example.com", "--redis", f"redis://127.0.0.1:{free_port()}"),
            PYTHONPATH=str(tmp_path),
        )
    assert done.returncode == 1
    advice = {
        "Install": "pip uninstall",
        "Model": "missing",
        "Keys": "whowrote keys add",
        "Port": "--port",
        "Limits": "--redis",
    }
    for subject, words in advice.items():
        assert findings(done)[subject].startswith("FIX")
        assert words in findings(done)[subject]
