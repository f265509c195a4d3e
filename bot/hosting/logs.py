"""Logging that never holds a token or a database password."""

import logging
import re
from collections.abc import Sequence
from urllib.parse import quote

# An error of the network may quote its address: `/webhooks/123/<token>` or `/interactions/456/<token>`.
_INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/[0-9]+/)[\w.%-]+")


def redacted(text: str, secrets: Sequence[str]) -> str:
    """The text with each secret starred out, whether plain or escaped as in a URL, and any interaction's token."""
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***").replace(quote(secret, safe=""), "***")
    return _INTERACTION_TOKEN.sub(r"\1***", text)


class _Redacting(logging.Formatter):
    """Stars the secrets out of the finished line, so that tracebacks and other libraries' messages are covered."""

    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._secrets)


def _with_cause_alone(record: logging.LogRecord) -> bool:
    """Give a record its error's text in place of a traceback."""
    if record.exc_info:
        error = record.exc_info[1]
        record.msg = f"{record.getMessage()} ({type(error).__name__}: {error})"
        record.args = None
        record.exc_info = None
    return True


def _without_abandoned_tracebacks(record: logging.LogRecord) -> bool:
    """Shorten Python 3.14's report that work which was given up, such as closing a dead connection, then failed."""
    if "exception in shielded future" in record.getMessage():
        return _with_cause_alone(record)
    return True


def start_logging(secrets: Sequence[str]) -> None:
    """Log to stderr without the secrets: the bot from INFO up, and the libraries' warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets))
    # The bot has no use for voice.
    handler.addFilter(lambda record: "voice will NOT be supported" not in record.getMessage())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("discord.shard").addFilter(_with_cause_alone)  # a dropped connection is no bug
    logging.getLogger("asyncio").addFilter(_without_abandoned_tracebacks)
    logging.getLogger("bot").setLevel(logging.INFO)
