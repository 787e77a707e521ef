"""The detector: prose, tokens, evidence, score, verdict."""

import os

# On import, ONNX Runtime starts a thread that reports to Microsoft. Nothing should leave the user's
# machine, and a process forked from one with that thread aborts or hangs when it exits.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
