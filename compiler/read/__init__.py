"""From paths on disk to outlines of indented lines."""
