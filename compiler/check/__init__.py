"""Resolves names and references, rejects what makes no sense, and lowers the rest."""
