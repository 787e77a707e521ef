"""The whowrote server and the `whowrote` command."""
