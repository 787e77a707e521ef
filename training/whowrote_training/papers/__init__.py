"""Papers to learn from: their sources, and their text by section."""
