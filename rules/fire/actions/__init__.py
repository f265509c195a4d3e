"""What someone can do between two rounds.

Each action is one value, in a file of its own kind. `act` plays any of them, and `legal_actions` offers them.
"""
