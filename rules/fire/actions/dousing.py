"""Fighting the fire: one throw, or a bucket line."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.dice.expression import DiceExpression, highest_total
from rules.fire.actions.act import goals_for_walk
from rules.fire.actions.action import Action, Cost
from rules.fire.actions.actor import Actor
from rules.fire.actions.moving import Move
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.actions.situation import Situation
from rules.fire.engine.board import board_of, current_layout
from rules.fire.engine.buckets import dry_lines, empty_bucket
from rules.fire.engine.checks import check_squares
from rules.fire.engine.dousing import (
    MOST_IN_A_STRICT_THROW,
    REACH_FEET,
    flames_meant_by,
    throw,
    throw_reaches,
)
from rules.fire.engine.working_state import WorkingState
from rules.fire.model.character import NOBODY, Character
from rules.fire.model.destinations import Journey, Waterside, WithinThrow
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.model.scene import GALLONS_PER_BUCKET, Agent, Dousing, Scene
from rules.fire.queries.places import flames_of
from rules.refusal import Refusal

MOST_A_PLAYER_THROWS = 10  # gallons or blankets
_MOST_A_PLAYER_CHILLS = 60  # the best that those ten gallons can roll
_RUN_WITH_A_BUCKET = Journey(WithinThrow())


class Douse(Action, frozen=True):
    """Throw `count` gallons or blankets, or `cold`, or quench; `at` a square, or at the nearest flames.

    With `repeat` it is a bucket line, which throws again in every later round.
    """

    tag = "Douse"
    doer = "character_or_gm"

    agent: Agent
    count: int = 1
    cold: DiceExpression | None = None
    at: Square | None = None
    repeat: bool = False

    def check(self, scene: Scene, actor: Actor) -> None:
        if self.at is not None:
            check_squares(scene.building, [self.at])
        check_amount(scene, actor, self.agent, self.count, in_a_line=self.repeat)
        if not actor.is_gm and self.cold and highest_total(self.cold) > _MOST_A_PLAYER_CHILLS:
            raise Refusal("gm-chills", limit=_MOST_A_PLAYER_CHILLS)
        if not flames_of(scene):
            raise Refusal("nothing-burns")

    def where_from(self, scene: Scene, stands: Square) -> set[Square] | None:
        """From where water or a blanket reaches some flames, the flames' own squares included."""
        if self.agent not in REACH_FEET:
            return None
        layout = current_layout(scene)
        return layout.within(flames_of(scene), REACH_FEET[self.agent]) - layout.holes

    def is_in_reach(self, work: WorkingState, who: int) -> bool:
        return throw_reaches(work, self._thrown_by(who))

    def reach_feet(self) -> int:
        return REACH_FEET[self.agent]

    def journey(self) -> Journey | None:
        return _RUN_WITH_A_BUCKET if self.agent == "water" else None

    def perform(self, work: WorkingState, actor: Actor) -> None:
        if self.at is not None and not flames_meant_by(work, self.at):
            raise Refusal("nothing-burns-there", text=self.at)
        dousing = self._thrown_by(actor.character)
        throw(work, dousing)
        if dousing.by and work.characters[dousing.by].journey == _RUN_WITH_A_BUCKET:
            work.update(dousing.by, journey=None)
        if self.agent == "water" and not self.repeat:
            empty_bucket(work, actor.character)
        if self.repeat and work.burns:
            work.bucket_lines[dousing.by] = replace(dousing, by_gm=actor.is_gm and dousing.by is not None)
            work.note(actor.character, "line_started")

    def _thrown_by(self, who: int) -> Dousing:
        return Dousing(self.agent, self.count, self.cold, self.at, by=who or None)


class StopBucketLine(Action, frozen=True):
    """End a character's bucket line, or the GM's own."""

    tag = "StopBucketLine"
    doer = "character_or_gm"

    def cost(self, scene: Scene) -> Cost:
        return "free"

    def check(self, scene: Scene, actor: Actor) -> None:
        if not has_bucket_line(scene, actor.character):
            raise Refusal("no-bucket-line")

    def perform(self, work: WorkingState, actor: Actor) -> None:
        del work.bucket_lines[actor.character or None]
        work.note(actor.character, "line_stopped")


BUCKET = Douse("water", GALLONS_PER_BUCKET)
BUCKET_LINE = Douse("water", GALLONS_PER_BUCKET, repeat=True)
GALLON = Douse("water")
BLANKET = Douse("blanket")


def has_bucket_line(scene: Scene, who: int) -> bool:
    """Whether a character, or with NOBODY the GM, is working a bucket line."""
    return any(line.by == (who or None) for line in scene.state.bucket_lines)


def check_amount(scene: Scene, actor: Actor, agent: Agent, count: int, *, in_a_line: bool = False) -> None:
    """Refuse a player quench, or more than ten gallons; and at a strict table, more than one bucket or blanket.

    Where water is carried, they must have it: in their bucket, or `in_a_line` from someone at the water.
    """
    if actor.is_gm:
        return
    if agent == "quench" or count > MOST_A_PLAYER_THROWS:
        raise Refusal("gm-douses", limit=MOST_A_PLAYER_THROWS)
    if actor.limits_in(scene) == "strict" and count > MOST_IN_A_STRICT_THROW.get(agent, count):
        raise Refusal("one-bucket", gallons=GALLONS_PER_BUCKET)
    if agent == "water" and scene.state.water == "carried":
        _check_has_water(scene, scene.character(actor.character), count, in_a_line=in_a_line)


def _check_has_water(scene: Scene, thrower: Character, gallons: int, *, in_a_line: bool) -> None:
    """Refuse more than a bucket, an empty bucket, and a line with nobody to fill its buckets."""
    board = board_of(scene.building)
    where = "water" if board.water else "outside"
    if gallons > GALLONS_PER_BUCKET:
        raise Refusal("only-a-bucket", name=thrower.name, gallons=GALLONS_PER_BUCKET)
    if in_a_line:
        lines = [line for line in scene.state.bucket_lines if line.by != thrower.id]
        lines.append(Dousing("water", by=thrower.id))
        if thrower.id in dry_lines(lines, scene.state.known, board, current_layout(scene)):
            raise Refusal("nobody-at-the-water", where=where)
    elif not thrower.full_bucket:
        raise Refusal("empty-bucket", name=thrower.name, where=where)


def squares_in_reach_of(scene: Scene, who: int, agent: Agent) -> set[Square]:
    """From where water or a blanket can be thrown on a character."""
    at = scene.character(who).at
    if at == OUTSIDE:
        return {OUTSIDE}
    layout = current_layout(scene)
    return layout.within([at], REACH_FEET[agent]) - layout.holes


def offers(situation: Situation) -> Iterator[Offer]:
    """Throwing at the flames, fetching water, and stopping a bucket line."""
    scene = situation.scene
    in_line = has_bucket_line(scene, situation.actor.character)
    if flames_of(scene) and situation.can_act:
        if situation.actor.character == NOBODY:
            yield from (_throw(BUCKET, "bucket"), _throw(GALLON, "gallon"), _throw(BLANKET, "blanket"))
            if not in_line:
                yield _throw(BUCKET_LINE, "line")
        else:
            has_run_up = situation.character.journey == _RUN_WITH_A_BUCKET
            for offer in _throws_of_a_character(situation, in_line):
                yield (
                    replace(offer, urgency=Urgency.CONTINUE)
                    if has_run_up and offer.action == BUCKET
                    else offer
                )
    if flames_of(scene) and situation.actor.character != NOBODY:
        yield from _fetching_water(situation)
    yield Offer(action=StopBucketLine(), verb="douse", urgency=Urgency.STOP, label="douse-by.stop")


def _throws_of_a_character(situation: Situation, in_line: bool) -> Iterator[Offer]:
    """Water and a blanket, from where the character stands or after a walk."""
    scene = situation.scene
    here = situation.character.at
    water_reaches = BUCKET.where_from(scene, here) or set()
    if here in water_reaches:
        yield _throw(BUCKET, "bucket")
        if not in_line:
            yield _throw(BUCKET_LINE, "line")
    elif situation.can_move and situation.can_get_to([goals_for_walk(scene, water_reaches)]):
        if situation.can_walk_and_do(BUCKET):
            yield _throw(BUCKET, "walk_bucket", walk=True)
        else:
            yield _throw(BUCKET, "run", walk=True)  # it gets them nearer, with no action left to throw
        if not in_line and situation.can_walk_and_do(BUCKET_LINE):
            yield _throw(BUCKET_LINE, "walk_line", walk=True)

    if here in (BLANKET.where_from(scene, here) or ()):
        yield _throw(BLANKET, "blanket")
    elif situation.can_walk_and_do(BLANKET):
        yield _throw(BLANKET, "walk_blanket", walk=True)


def _fetching_water(situation: Situation) -> Iterator[Offer]:
    """Going to the water with an empty bucket. Only a player's character has one."""
    character = situation.character
    if situation.scene.state.water == "carried" and character.role == "player" and not character.full_bucket:
        yield Offer(action=Move(Waterside()), verb="douse", urgency=Urgency.FETCH_WATER, label="go.waterside")


def _throw(action: Douse, label: str, *, walk: bool = False) -> Offer:
    return Offer(action=action, walk=walk, verb="douse", urgency=Urgency.THROW, label=f"douse-by.{label}")
