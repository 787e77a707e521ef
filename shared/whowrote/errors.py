"""The one error that the library raises on purpose."""


class SetupError(Exception):
    """A model, device or data file cannot be used. The message says why, in a user's words."""
