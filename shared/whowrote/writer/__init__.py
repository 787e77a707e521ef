"""Text generation: the local model, or an OpenAI-compatible endpoint."""
