"""Makes and measures the models that whowrote ships."""
