"""The recipe for the structure quantizer."""
