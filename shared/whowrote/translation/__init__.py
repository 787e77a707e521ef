"""Tell a person's translation into English from a machine's."""
