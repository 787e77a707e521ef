"""The detector: prose, tokens, evidence, score, verdict."""
