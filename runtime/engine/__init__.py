"""The machinery that runs abilities: who listens, in what order, and for how long."""
