"""What a worker process would load for itself, loaded once in the process that the tests fork workers from."""

import pytest  # noqa: F401  (a new process imports its parent's main module)

import bot.worker.jobs  # noqa: F401
from bot.wording import LANGUAGES, words

for language in LANGUAGES:
    words(language)
