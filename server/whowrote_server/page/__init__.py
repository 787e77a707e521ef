"""The page at `/`, and the extension downloads that it links to."""
