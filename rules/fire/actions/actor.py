"""Who acts, and with what rights."""

from msgspec import Struct

from rules.fire.model.character import NOBODY, Character
from rules.fire.model.scene import Scene
from rules.fire.model.turns import Limits
from rules.fire.queries.views import seen_scene
from rules.shooting.shot import Shortcut


class Archery(Struct, frozen=True):
    """The table's options for any shot. They mean what those of a `Shot` do."""

    shortcut: Shortcut = "auto"
    fumbles: bool = False
    round_group: bool = False


USUAL_ARCHERY = Archery()


class Actor(Struct, frozen=True, kw_only=True):
    """Someone at the table, acting for a `character`. With NOBODY, it is the GM's own hand, or a player who is joining.

    Whatever is not given is the least: a player who knows no secrets. `companions` are the players' characters
    whom they may carry even though those can walk, such as their own. A foe who acts `unbidden` is nobody at the table.
    """

    character: int
    is_gm: bool
    knows_secrets: bool = False
    companions: frozenset[int] = frozenset()
    archery: Archery = USUAL_ARCHERY
    unbidden: bool = False

    @property
    def is_player(self) -> bool:
        """Whether they are held to the figures that a player may give."""
        return not self.is_gm and not self.unbidden

    def limits_in(self, scene: Scene) -> Limits:
        """How far a round's limits hold them. They never hold the GM, and no table is strict once its fire is over."""
        if self.is_gm:
            return "none"
        if self.unbidden:
            return "strict"
        return "strict" if scene.state.strict and not scene.state.over else "lax"

    def view_of(self, scene: Scene) -> Scene:
        """As much of a scene as they know of."""
        return seen_scene(scene, "gm" if self.knows_secrets else "players")

    def may_carry(self, other: Character) -> bool:
        """Whether they may pick someone up. Another player's character who can act goes only by their own will."""
        if other.role == "foe":
            return self.is_gm or other.helpless
        return self.is_gm or other.role == "bystander" or not other.can_act or other.id in self.companions


THE_GM = Actor(character=NOBODY, is_gm=True, knows_secrets=True)
