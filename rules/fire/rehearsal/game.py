"""One game of a rehearsal, played by the same rules as at the table."""

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.source import Dice
from rules.fire.actions.actor import USUAL_ARCHERY, Actor, Archery
from rules.fire.model.character import Role
from rules.fire.model.grid import Square
from rules.fire.model.scene import Scene
from rules.fire.queries.rescue import Rescue, rescue_of
from rules.fire.rehearsal.party import SENSIBLE, Tactics, foes_stand, take_turn
from rules.fire.rehearsal.staging import Stage
from rules.fire.rounds import play_rounds
from rules.refusal import Refusal

ROUNDS = 100  # ten minutes, after which a game is judged as it stands


class Ending(Struct, frozen=True, kw_only=True):
    """How one game ended, after so many `rounds`. People are given by id.

    Of the bystanders, so many are `saved` and the rest `unsaved`; of those, the party never saw the `unfound`.
    `fallen` has each hero who is lost, with where they went down: dead, or left helpless in danger or among foes.
    A game that is not `finished` ran out of rounds.
    """

    rounds: int
    finished: bool
    saved: int
    unsaved: tuple[int, ...]
    unfound: tuple[int, ...]
    rescue_won: bool
    fight_won: bool
    fallen: dict[int, Square]


def check_at_stake(scene: Scene) -> None:
    """Refuse a scene that leaves a party nothing to do."""
    state = scene.state
    if not state.in_play:
        lie_in_wait = any(character.at_large for character in state.characters)
        if lie_in_wait:
            raise Refusal("rehearsal-hidden-foes")
        raise Refusal("rehearsal-over" if state.lit else "rehearsal-unlit")
    if not foes_stand(scene) and not _anyone_in_danger(scene):
        raise Refusal("rehearsal-no-stakes")


def play_game(
    stage: Stage, dice: Dice, tactics: Tactics = SENSIBLE, archery: Archery = USUAL_ARCHERY
) -> Ending:
    """Play until nobody is in danger and the fight is decided, or for `ROUNDS` rounds."""
    scene = stage.scene
    heroes = [Actor(character=who, is_gm=False, archery=archery) for who in stage.party]
    down_at: dict[int, Square] = {}
    rounds = 0
    while rounds < ROUNDS and not _is_decided(stage, scene):
        if rounds >= tactics.waits:
            for hero in heroes:
                scene = take_turn(scene, hero, tactics, dice)
        if scene.state.in_play:  # a last blow may have ended it
            (scene, _), _ = play_rounds(scene, lambda _: dice, 1, archery=archery)
        rounds += 1
        # Whoever is carried off still went down where they did.
        down_at = {
            hero.id: down_at.get(hero.id, hero.at)
            for hero in map(scene.character, stage.party)
            if hero.helpless
        }
    return _ending(stage, scene, rounds, down_at)


def _is_decided(stage: Stage, scene: Scene) -> bool:
    if not scene.state.in_play:
        return True
    still_fight = foes_stand(scene) and _party_stands(stage, scene)
    return not still_fight and not _anyone_in_danger(scene)


def _party_stands(stage: Stage, scene: Scene) -> bool:
    return not all(scene.character(who).helpless for who in stage.party)


def _anyone_in_danger(scene: Scene) -> bool:
    return bool(_fared(scene, "bystander").inside or _fared(scene, "player").inside)


def _fared(scene: Scene, role: Role) -> Rescue:
    """How those of one role stand. Where no fire was ever lit, indoors is as safe as where it has gone out."""
    if not scene.state.lit:
        scene = replace(scene, state=replace(scene.state, lit=True))
    return rescue_of(scene, (character for character in scene.state.characters if character.role == role))


def _ending(stage: Stage, scene: Scene, rounds: int, down_at: dict[int, Square]) -> Ending:
    people = _fared(scene, "bystander")
    unsaved = people.inside + people.dead
    fight_won = not foes_stand(scene)
    party_is_beaten = not fight_won and not _party_stands(stage, scene)
    safe_heroes = set() if party_is_beaten else {hero.id for hero in _fared(scene, "player").safe}
    return Ending(
        rounds=rounds,
        finished=_is_decided(stage, scene),
        saved=len(people.safe),
        unsaved=tuple(person.id for person in unsaved),
        unfound=tuple(person.id for person in unsaved if person.hidden),
        rescue_won=people.won,
        fight_won=fight_won,
        fallen={who: at for who, at in down_at.items() if who not in safe_heroes},
    )
