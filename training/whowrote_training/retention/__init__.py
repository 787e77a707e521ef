"""The recipe for the retention model: rated pairs in, a model folder out."""
