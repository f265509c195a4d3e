"""Building fires. Each part imports only those after it here, and a caller has no business in `engine`.

- `rehearsal` plays whole games, `rounds` plays rounds, and `foes` chooses for the enemy.
- `actions` holds what someone can do between two rounds.
- `queries` answers questions about a scene, and says what each viewer may see of it.
- `engine` is the working state, and the rules that change it.
- `model` holds the values that are stored.
"""
