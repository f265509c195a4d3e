"""Strayfire on Discord: everything round the pure rules."""
