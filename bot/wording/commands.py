"""What commands are called in each language."""

from bot.wording import Words


def command_name(english: str, say: Words) -> str:
    """Translate a command's whole name, such as `fire start`, as Discord shows it in this language."""
    names = []
    key = "command"
    for word in english.split():
        key += f"-{word}"  # `command-fire`, then `command-fire-start`
        names.append(say(f"{key}.name") if say.has(f"{key}.name") else word)
    return " ".join(names)
