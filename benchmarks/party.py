"""Four ordinary characters who play a scene at a strict table, each picking from what their panel offers."""

from typing import Literal

from msgspec.structs import replace

from bot.maps.builtin import SceneName, peopled
from bot.wording import words
from rules import DiceExpression, light, play_round, seeded
from rules.dice import Dice
from rules.fire.actions.act import act
from rules.fire.actions.actor import THE_GM, Actor
from rules.fire.actions.joining import Join
from rules.fire.actions.legal import legal_actions
from rules.fire.actions.offer import Offer, Urgency
from rules.fire.model.character import AscendingAC, Role, Sheet, Weapon
from rules.fire.model.grid import OUTSIDE
from rules.fire.model.scene import Scene
from rules.fire.queries.places import entrance_of, squares_called
from rules.fire.queries.rescue import Rescue, rescue_of

# What the party attends to. With "both", it fights the foes who stand their ground, and then searches.
Aim = Literal["both", "people", "foes", "nothing"]

HERO = Sheet(
    hp=12,
    ac=AscendingAC(13),
    reflex=2,
    fortitude=2,
    attack=Weapon(3, DiceExpression(((1, 8),))),
    bow=Weapon(3, DiceExpression(((1, 6),))),
)
HEROES = range(101, 105)
ROUNDS = 100
_PICKS_A_TURN = 3
_TO_STAY_ALIVE = (Urgency.DIVE_NOW, Urgency.ROLL, Urgency.DIVE_LATER, Urgency.RETREAT)


def play_scene(name: SceneName, seed: int, aim: Aim, *, delay: int = 0) -> tuple[Rescue, Rescue]:
    """How the bystanders and the heroes stand after ten minutes. The heroes set out after `delay` rounds."""
    plan = peopled(name, words("en"), str(seed))
    dice = seeded(seed)
    scene, _ = light(replace(plan.scene, state=replace(plan.scene.state, strict=True)), plan.lit, dice)
    for who in HEROES if aim != "nothing" else ():
        place = entrance_of(scene) or squares_called(scene, "inside") or [{OUTSIDE}]
        join = Join(names={who: f"Hero {who}"}, sheet=HERO, place=place)
        scene, _ = act(scene, THE_GM, join, dice, secret_dice=dice)
    while scene.state.round < ROUNDS and scene.state.in_play and _rescue(scene, "bystander").inside:
        for who in HEROES if aim != "nothing" and scene.state.round >= delay else ():
            scene = _take_turn(scene, who, aim, dice)
        scene, _ = play_round(scene, dice)
    return _rescue(scene, "bystander"), _rescue(scene, "player")


def _rescue(scene: Scene, role: Role) -> Rescue:
    return rescue_of(scene, [character for character in scene.state.characters if character.role == role])


def _take_turn(scene: Scene, who: int, aim: Aim, dice: Dice) -> Scene:
    """Play a hero's picks, until the round no longer waits for them or nothing is worth doing."""
    actor = Actor(character=who, is_gm=False)
    for _ in range(_PICKS_A_TURN):
        if not scene.character(who).waiting:
            break
        offer = _pick(scene, who, legal_actions(scene, actor), aim)
        if offer is None:
            break
        scene, _ = act(scene, actor, offer.action, dice, secret_dice=dice, walk=offer.walk)
        if offer.verb == "attack":
            break
    return scene


def _pick(scene: Scene, who: int, offers: list[Offer], aim: Aim) -> Offer | None:
    """Staying alive comes first, then the fight, then the likeliest thing that is not risky. Nobody throws water."""
    for offer in offers:
        if offer.urgency in _TO_STAY_ALIVE and (
            offer.urgency != Urgency.RETREAT or not offer.prospect.flames
        ):
            return offer
    safe = [offer for offer in offers if not offer.prospect.is_risky]
    attacks = [
        offer
        for offer in safe
        if offer.verb == "attack" and scene.character(int(offer.subject)).orders != "flee"
    ]
    if attacks and aim != "people":
        return max(attacks, key=lambda offer: offer.prospect.chances.hit if offer.prospect.chances else 0)
    hero = scene.character(who)
    searches = aim != "foes" and 2 * (hero.hp - hero.nonlethal) > hero.sheet.hp
    wanted = [offer for offer in safe if offer.verb == "move" and offer.urgency.is_likely]
    if not searches:
        wanted = [offer for offer in wanted if offer.urgency in (Urgency.CARRY_ON, Urgency.GET_CLEAR)]
    return next(iter(wanted), None)
