"""The recipe for the story adapter."""
