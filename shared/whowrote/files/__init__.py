"""Files as people save them, for the server's commands and for training alike."""
