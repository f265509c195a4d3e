"""Work too long for the event loop, done in one process beside the bot."""
