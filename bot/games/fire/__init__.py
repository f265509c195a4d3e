"""What is done at a fire: an action goes in, and what was committed comes out."""
