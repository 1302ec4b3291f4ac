"""Card text, generated from the syntax tree in the manner of the official cards."""
