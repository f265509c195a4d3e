"""One function for each command that acts in a fire: it reads what was typed into an `Order`.

A reader finds the character, the places and the figures. Whether the action may be done is for the rules to say.
"""
