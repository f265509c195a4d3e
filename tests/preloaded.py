"""What the bot and its workers would load for themselves, loaded once in the process that the tests fork them from."""

import pytest  # noqa: F401  (a new process imports its parent's main module)

import bot.hosting.run
import bot.worker.jobs
from bot.wording import LANGUAGES, words

for language in LANGUAGES:
    words(language)

# Few runs, and time enough that a busy machine makes as many as an idle one.
bot.worker.jobs.FORECAST_RUNS, bot.worker.jobs.FORECAST_SECONDS = 100, 10
