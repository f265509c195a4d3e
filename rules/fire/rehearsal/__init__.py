"""Playing a scene many times with a sensible party, to tell its GM whether it is fair."""
