"""From an archive on disk to posts, one file for each format."""
