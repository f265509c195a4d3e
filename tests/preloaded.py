"""What the bot and its workers would load for themselves, loaded once in the process that the tests fork them from."""

import pytest  # noqa: F401  (a new process imports its parent's main module)

import bot.hosting.run
import bot.worker.jobs
from bot.wording import LANGUAGES, words

for language in LANGUAGES:
    words(language)

bot.worker.jobs.FORECAST_SECONDS = 10  # so that a busy machine makes as many runs as an idle one
