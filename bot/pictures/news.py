"""What a round's picture points out, beyond how things stand."""

from collections.abc import Sequence

from msgspec import Struct

from rules.fire import BLASTS, Scene, Square, is_edge
from rules.fire import events as ev

_MOST_POINTED_OUT, _MOST_ROUTES, _LONGEST_ROUTE, _MOST_BLASTS = 20, 12, 200, 3


class News(Struct, frozen=True):
    """`blasts` are each a paint, "blast" or "cold", and the squares that it reached."""

    changed: frozenset[Square] = frozenset()
    routes: tuple[tuple[Square, ...], ...] = ()
    blasts: tuple[tuple[str, frozenset[Square]], ...] = ()

    @property
    def squares(self) -> frozenset[Square]:
        """Those that a picture should take in."""
        return self.changed.union(*(squares for _, squares in self.blasts))


def news_of(scene: Scene, events: Sequence[ev.Event]) -> News:
    """No squares are pointed out if that would be too many to see anything, nor the route of anyone unseen."""
    changed: set[Square] = set()
    routes, blasts, seen = [], [], {character.name for character in scene.state.characters}
    for event in events:
        match event:
            case ev.Caught() | ev.BurntOut():
                changed.add(event.at)
            case ev.PutOut():
                changed.update(event.squares)
            case ev.Edited():
                changed.update(place for place in event.places if not is_edge(place))
            case ev.Blasted() if event.lit:
                paint = "cold" if BLASTS[event.kind].energy == "cold" else "blast"
                blasts.append((paint, frozenset(event.squares)))
            case ev.Moved() if event.who in seen and not event.carried_by:
                routes.append(event.route[-_LONGEST_ROUTE:])
    return News(
        frozenset(changed if len(changed) <= _MOST_POINTED_OUT else ()),
        tuple(routes[-_MOST_ROUTES:]),
        tuple(blasts[-_MOST_BLASTS:]),
    )
