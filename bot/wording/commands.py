"""What commands are called in each language."""

from bot.wording import Words


def command_name(english: str, say: Words) -> str:
    """A command's whole name, such as `fire start`, as Discord shows it in this language."""
    parts = english.split()
    keys = [f"command-{'-'.join(parts[: count + 1])}.name" for count in range(len(parts))]
    return " ".join(say(key) if say.has(key) else part for key, part in zip(keys, parts, strict=True))
