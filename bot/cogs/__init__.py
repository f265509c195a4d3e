"""The commands and their buttons. Each parses, makes one call, and sends."""
