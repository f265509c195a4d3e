"""The order of a round."""

from collections.abc import Callable, Sequence
from typing import Literal

from rules.budget import Budget, spend
from rules.dice import Dice
from rules.fire.actions.dousing import work_bucket_lines
from rules.fire.actions.fleeing import flee
from rules.fire.engine.air import breathe_clear_air, breathe_smoke
from rules.fire.engine.attacks import Target, check_targets, make_attacks
from rules.fire.engine.cells import Mask
from rules.fire.engine.collapse import collapse
from rules.fire.engine.harm import burn_on, fire_hits, hurt
from rules.fire.engine.sparks import throw_sparks
from rules.fire.engine.spread import burn_objects, settle
from rules.fire.engine.working_state import Outcome, WorkingState
from rules.fire.model import events as ev
from rules.fire.model.character import Turn
from rules.fire.model.scene import Scene
from rules.fire.model.size import FIRE_DIE
from rules.refusal import Refusal

MOST_ROUNDS = 600
_FRESH_TURN = Turn()

Halt = Literal["out", "ceiling", "dropped", "alight", "flames", "smoke", "wounded", "budget"]


def play_round(scene: Scene, dice: Dice, targets: Sequence[Target] = ()) -> Outcome:
    """Play one round of `scene` with `dice`, and give the new scene and the round's events.

    Each fire's attacks are dealt in turn round the `targets` in its reach. With none, it chooses for itself.

    Refuses a scene that was never lit (`not-lit`) or is over (`fire-is-out`), more targets than attacks
    (`too-many-targets`), and a target that is malformed (`not-a-target`), off the map or not beside the flames
    (`target-out-of-reach`), or not worth attacking (`target-dead`, `already-burning`, `target-cannot-burn`).
    """
    return play_rounds(scene, lambda _: dice, 1, targets)[0]


def play_rounds(
    scene: Scene,
    dice_for: Callable[[int], Dice],
    rounds: int,
    targets: Sequence[Target] = (),
    *,
    nonstop: bool = False,
    watchful: bool = False,
    most_work: int | None = None,
) -> tuple[Outcome, Halt | None]:
    """Play rounds, each with the dice for its number. Also gives the reason for stopping early, if it did.

    Hidden bystanders roll the dice for the negative of that number.
    A `watchful` run also stops when smoke or flames reach a player's character, or one falls to half hit points.
    Any run stops after the round in which it has done `most_work`, in the units of `rules.budget`.
    """
    if not scene.state.lit:
        raise Refusal("not-lit")
    if scene.state.over:
        raise Refusal("fire-is-out")
    work = WorkingState(scene, dice_for(scene.state.round))
    if targets:
        check_targets(work, targets)
    dangers = _dangers(work) if watchful else set()
    done = 0
    for left in reversed(range(rounds)):
        told, standing = len(work.events), _standing(work)
        work.dice = dice_for(work.round + 1)
        if work.hidden:
            work.secret_dice = dice_for(-work.round - 1)
        with Budget() as counted:
            advance(work, targets)
        done += counted.spent
        halt = _halt(work, work.events[told:], standing)
        if watchful:
            known, dangers = dangers, _dangers(work)
            halt = halt or min((kind for kind, _ in dangers - known), default=None)
        if left and halt and (halt == "out" or not nonstop):
            return work.outcome(), halt
        if left and most_work is not None and done >= most_work:
            return work.outcome(), "budget"
    return work.outcome(), None


def advance(work: WorkingState, targets: Sequence[Target] = ()) -> None:
    """Play one round on the working state."""
    spend(40 + 8 * len(work.characters))
    work.round += 1
    if work.fleeing:
        flee(work)
    acting = work.fires.flames  # a square that catches now acts from the next round
    if work.smouldering:
        burn_objects(work)
    if work.fires.others:
        for fire in work.fires.in_order():
            spend(30 + len(work.characters) // 8 + len(targets))
            make_attacks(work, fire, targets)
    else:
        make_attacks(work, work.fires.first, targets)
    if work.wind:
        throw_sparks(work, work.wind)
    settle(work)
    if work.characters:
        _endure(work, acting & work.fires.flames)
    collapse(work)
    if work.bucket_lines:
        work_bucket_lines(work)
    work.close_step()


def _endure(work: WorkingState, flames: Mask) -> None:
    """Each character in turn: standing in fire, already alight, smoke, heat."""
    characters, board, plumes = work.characters, work.board, work.fires.plumes(flames)
    for who in work.each(characters):
        character = characters[who]
        if not character.alive:
            continue
        at, turn = character.at, character.turn
        if at in work.fires.burning and flames >> work.layout.cells.numbers[at] & 1:
            work.tell(ev.StoodInFire(work.round, character.name, at))
            fire_hits(work, who)
        if characters[who].alight_since is not None:
            burn_on(work, who)
        if characters[who] is character or characters[who].alive:
            smoky = work.layout.smoky(at, plumes)
            if turn.breathed:
                if not smoky:
                    work.update(who, choked=0)
            elif turn.met_smoke or smoky:
                breathe_smoke(work, who)
            else:
                in_burning_house = at in board.room_of and work.fires.in_house(board.house_of[at]) is not None
                breathe_clear_air(work, who, hot=flames != 0 and (turn.went_indoors or in_burning_house))
        if turn is not _FRESH_TURN:
            if turn.oiled and not work.in_water(at):
                hurt(work, who, "flask", 1, FIRE_DIE)
            work.update(who, turn=_FRESH_TURN)


def _standing(work: WorkingState) -> list[int]:
    return [it.id for it in work.characters.values() if it.conscious and not it.hidden]


def _dangers(work: WorkingState) -> set[tuple[Halt, int]]:
    """What now threatens each player's character."""
    dangers: set[tuple[Halt, int]] = set()
    for who, character in work.characters.items():
        if character.alive and not character.bystander:
            if work.fires.can_strike(character.at):
                dangers.add(("flames", who))
            if character.at in work.smoke():
                dangers.add(("smoke", who))
            if 2 * character.hp <= character.sheet.hp:
                dangers.add(("wounded", who))
    return dangers


def _halt(work: WorkingState, events: list[ev.Event], standing: list[int]) -> Halt | None:
    """Whether this round calls for the players."""
    nothing_left = not work.burns and not any(it.alight and not it.hidden for it in work.characters.values())
    kinds = set(map(type, events))
    if nothing_left or ev.WentOut in kinds:
        return "out"
    if ev.Fell in kinds or any(isinstance(event, ev.CeilingRolled) and event.fell for event in events):
        return "ceiling"
    if not set(standing).issubset(_standing(work)):
        return "dropped"
    caught = any(isinstance(event, ev.Became) and event.condition == "alight" for event in events)
    return "alight" if caught else None
