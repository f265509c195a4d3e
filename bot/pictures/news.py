"""What a round's picture points out, beyond how things stand."""

from collections.abc import Sequence

from msgspec import Struct

from rules.fire.model import events as ev
from rules.fire.model.blasts import BLASTS
from rules.fire.model.events import OpenEvent
from rules.fire.model.grid import Square, is_edge
from rules.fire.queries.views import SeenScene

_MOST_POINTED_OUT = 20
# Of these, the latest are drawn.
_MOST_ROUTES = 12
_LONGEST_ROUTE = 200
_MOST_BLASTS = 3


class News(Struct, frozen=True):
    """What has just happened, as far as a picture can show it."""

    changed: frozenset[Square] = frozenset()  # squares that caught, went out, burnt out or were edited
    routes: tuple[tuple[Square, ...], ...] = ()
    blasts: tuple[tuple[str, frozenset[Square]], ...] = ()  # each a paint, "blast" or "cold", and its squares

    @property
    def squares(self) -> frozenset[Square]:
        """The squares that a picture should take in."""
        return self.changed.union(*(squares for _, squares in self.blasts))


def news_of(scene: SeenScene, events: Sequence[OpenEvent]) -> News:
    """What to point out of these events.

    Changed squares are left out if they are too many, and so is the route of anyone who is not in the scene.
    """
    changed: set[Square] = set()
    routes = []
    blasts = []
    seen = {character.id for character in scene.state.characters}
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
            case ev.Moved() if event.who_id in seen and not event.carried_by:
                routes.append(event.route[-_LONGEST_ROUTE:])
    return News(
        changed=frozenset(changed if len(changed) <= _MOST_POINTED_OUT else ()),
        routes=tuple(routes[-_MOST_ROUTES:]),
        blasts=tuple(blasts[-_MOST_BLASTS:]),
    )
