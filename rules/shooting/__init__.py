"""Shooting into a group. Armour class descends here: 9 is unarmoured, 2 is plate and shield."""
