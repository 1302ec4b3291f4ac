"""From outlines to the syntax tree."""
