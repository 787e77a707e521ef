"""One file per command. Each imports its heavy parts when it runs, so all start fast."""
