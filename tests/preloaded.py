"""What the bot and its workers would load for themselves, loaded once in the process that the tests fork them from."""

import pytest  # noqa: F401  (a new process imports its parent's main module)

import bot.hosting.run  # noqa: F401
from bot.wording import LANGUAGES, words
from tests.steady import steady_the_forecasts

for language in LANGUAGES:
    words(language)

steady_the_forecasts()
