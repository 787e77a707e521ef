"""Measures a detector through the inference code that users run."""
