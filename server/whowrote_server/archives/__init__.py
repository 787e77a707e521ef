"""Scanning a whole archive: rows in, results and a report out."""
