"""Work too long for the event loop, done in processes beside the bot."""
