"""Generating text for requests: the models, loaded on first use, and the queue before them."""
