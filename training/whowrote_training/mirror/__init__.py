"""Mine and mirror: find the posts that the detector gets wrong, and write their AI twins."""
