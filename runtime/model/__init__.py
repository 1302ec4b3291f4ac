"""What a game is made of: the fixed content, and the state that play changes."""
