"""How much of a paper's source is read. docs/papers.md states each limit."""

MB = 1_000_000

MAX_ARCHIVE_BYTES = 200 * MB  # Packed or unpacked, figures included.
MAX_MEMBERS = 10_000
MAX_SOURCE_BYTES = 5 * MB  # One file, and all that a paper includes, counting repeats.
MAX_INCLUDES = 2_000
MAX_EXPANSION = 1_000_000  # Characters that macros put out.
MAX_DEPTH = 64  # Of braces; and of macros and includes within each other.
