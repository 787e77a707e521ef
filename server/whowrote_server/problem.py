"""The error for anything that the person at the terminal can put right."""


class Problem(Exception):
    """Its message names the cause and the fix, and is shown without a traceback."""
