"""Making a GM's scene ready to be rehearsed: who plays, and what they are told."""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import seeded
from rules.fire.actions.act import act
from rules.fire.actions.actor import THE_GM
from rules.fire.actions.joining import Join, free_ids, free_names
from rules.fire.model.character import MOST_CHARACTERS
from rules.fire.model.scene import Scene, with_people_announced
from rules.fire.queries.places import place_for_players
from rules.fire.rehearsal.heroes import HERO_OF
from rules.refusal import Refusal

LARGEST_PARTY = 12


class Stage(Struct, frozen=True):
    """The `scene` from which every game begins. Its party is the `players`' characters and the `stand_ins`, by id."""

    scene: Scene
    players: tuple[int, ...] = ()
    stand_ins: tuple[int, ...] = ()

    @property
    def party(self) -> tuple[int, ...]:
        return self.players + self.stand_ins


def staged(scene: Scene, party: int) -> Stage:
    """A scene with a party of at least this size: every living player's character, and ordinary heroes for the rest.

    They keep to strict turns even at a lax table, where the GM keeps order in place of the rules: with no limit, they
    would cross any map in one round. They are told that there are people to find, if there are, but not where.
    """
    state = with_people_announced(scene.state)
    state = replace(
        state,
        strict=True,
        characters=tuple(replace(character, standing_by=False) for character in state.characters),
    )
    players = tuple(
        character.id for character in state.known if character.role == "player" and character.alive
    )
    scene = Scene(scene.building, state)
    missing = party - len(players)
    if missing <= 0:
        return Stage(scene, players)
    join = _stand_ins_for(scene, missing)
    no_dice = seeded("")  # joining rolls none
    scene, _ = act(scene, THE_GM, join, no_dice, secret_dice=no_dice)
    return Stage(scene, players, tuple(join.names))


def _stand_ins_for(scene: Scene, count: int) -> Join:
    """Bringing in so many ordinary heroes, where players' characters would join. Their names are never shown."""
    everyone = scene.state.characters
    if len(everyone) + count > MOST_CHARACTERS:
        raise Refusal("rehearsal-crowded", limit=MOST_CHARACTERS, present=len(everyone), missing=count)
    ids = islice(free_ids([character.id for character in everyone], "", hidden=False), count)
    return Join(
        names=dict(zip(ids, free_names(everyone, "Stand-in", count), strict=True)),
        sheet=HERO_OF[scene.state.system],
        place=place_for_players(scene),
    )
