"""One game for people in browsers. It knows nothing of HTTP."""
