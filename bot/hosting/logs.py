"""Logging that never holds the token or a database password."""

import logging
from collections.abc import Sequence
from urllib.parse import quote


def redacted(text: str, secrets: Sequence[str]) -> str:
    """The text with each secret starred out, whether plain or escaped as in a URL."""
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***").replace(quote(secret, safe=""), "***")
    return text


class _Redacting(logging.Formatter):
    """Stars the secrets out of the finished line, so that tracebacks and other libraries' messages are covered."""

    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record), self._secrets)


def start_logging(secrets: Sequence[str]) -> None:
    """Log to stderr without the secrets: the bot from INFO up, and the libraries' warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(secrets))
    # The bot has no use for voice.
    handler.addFilter(lambda record: "voice will NOT be supported" not in record.getMessage())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
