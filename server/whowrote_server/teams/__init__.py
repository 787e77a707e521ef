"""What a shared server needs: keys, limits, metrics and logs."""
