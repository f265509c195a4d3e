"""What the bot and its workers would load for themselves, loaded once in the process that the tests fork them from."""

import pytest  # noqa: F401  (a new process imports its parent's main module)

import bot.hosting.run  # noqa: F401
from bot.wording import LANGUAGES, words
from bot.worker.jobs import forecasting

for language in LANGUAGES:
    words(language)

# Few runs, and time enough that a busy machine makes as many as an idle one.
forecasting.FORECAST_RUNS = 100
forecasting.FORECAST_SECONDS = 10
