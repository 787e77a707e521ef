"""From a text as sent to the prose in it, with a map back to the text's offsets."""

from whowrote.text.prose import Prose, extract_prose

__all__ = ["Prose", "extract_prose"]
