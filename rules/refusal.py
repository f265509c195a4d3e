"""How a rule, or a reader of input, says no."""


class Refusal(Exception):
    """Something that cannot be done. It carries a reason's name and the facts; the bot finds the words."""

    def __init__(self, reason: str, /, **facts: str | int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts
