"""The whowrote server and the `whowrote` command."""

import os

# On import, ONNX Runtime starts a thread that reports to Microsoft. Nothing should leave this
# server, and a worker forked from a process with that thread aborts or hangs when it exits.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
