"""Building fires. Armour class ascends here: 10 is unarmoured, and higher is better."""
