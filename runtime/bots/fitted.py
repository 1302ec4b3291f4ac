"""Written by `python -m tests.scripts.fit_bot`."""

from sgc.runtime.bots.weights import Weights

FITTED = Weights()
