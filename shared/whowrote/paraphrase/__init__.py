"""Rewrites of a text in other sentence structures, with the meaning checked."""
