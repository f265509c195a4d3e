"""Concealment by smoke, which both games share."""

SMOKE_MISS_PERCENT = 20


def lost_in_smoke(percent_die: int | None) -> bool:
    """Whether a d100 says that smoke has spoilt an attack. None stands for no smoke, and so no roll."""
    return percent_die is not None and percent_die <= SMOKE_MISS_PERCENT
