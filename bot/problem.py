"""What stops the program, said in one sentence."""


class Problem(Exception):
    """Its text is the sentence: what is wrong, and the remedy."""
