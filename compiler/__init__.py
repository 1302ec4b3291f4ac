"""The stages, in order: read, syntax, check, emit. `vocabulary` tells them what phrases mean."""
