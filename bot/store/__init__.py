"""The database, which is the only state the bot has."""
