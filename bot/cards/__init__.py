"""Results and events as cards: what to say, with no knowledge of how it is sent."""
