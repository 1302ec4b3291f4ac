"""What the terminal and the browser table share: content, saves, and the words of a prompt."""
