"""The HTTP API: its schema, routes and errors, and the process that serves them."""
