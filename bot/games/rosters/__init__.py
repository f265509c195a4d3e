"""Rosters kept for a channel: groups that name them, and every way in which they change."""
