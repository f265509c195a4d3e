"""What stops the program, said in one sentence."""


class Problem(Exception):
    """A fault for whoever runs the program to mend. Its text says what is wrong, and the remedy."""
