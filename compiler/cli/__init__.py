"""The `sgc` command."""

from sgc.compiler.cli.commands import main

__all__ = ["main"]
