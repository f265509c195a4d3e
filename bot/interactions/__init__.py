"""Talking with Discord: admitting an interaction, answering it in time, and turning failure into words."""
