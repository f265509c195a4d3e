"""What someone can do between two rounds."""
