"""How a rule, or a reader of input, says no."""

# A list, such as the names to choose from, is a tuple. Whoever words the refusal joins it.
Fact = str | int | tuple[str, ...] | tuple[int, ...]


class Refusal(Exception):
    """Something that cannot be done.

    `reason` names why, such as "not-lit", and `facts` holds the particulars. The bot finds the words for them.
    """

    def __init__(self, reason: str, /, **facts: Fact) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts


def require(sound: bool, what: str, value: object) -> None:
    """Unless `sound`, refuse as "impossible-value" a value that the rules have no meaning for."""
    if not sound:
        raise Refusal("impossible-value", what=what, text=str(value))
