"""Drafts of a paper's sections, from its abstract."""
