"""From a LaTeX project to plain text: `flatten` does the work of TeX, then `render` parses."""
