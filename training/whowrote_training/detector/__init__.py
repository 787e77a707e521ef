"""The recipe for the detector: labelled posts in, a model folder out."""
