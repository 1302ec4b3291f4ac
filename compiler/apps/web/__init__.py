"""The server behind `sgc table` and `sgc serve`. docs/internals/server.md lists its routes."""
