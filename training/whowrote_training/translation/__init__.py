"""The recipe for the model that tells human translation from machine translation."""
