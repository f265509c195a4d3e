"""/fire and /character, and the buttons on the round card."""
