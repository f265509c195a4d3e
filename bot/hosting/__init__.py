"""Running on Discord: settings, start-up, logging and shutdown."""
