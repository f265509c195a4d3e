"""The Shoot and They shoot buttons of a roster, and their forms."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import MOST_OPTIONS
from bot.cards.shot import shots_card
from bot.cards.shot_working import shooters_name
from bot.cogs.shot_options import fighter_options
from bot.games import shooting
from bot.games.aiming import LARGEST_MODIFIER, require_targets
from bot.games.rosters.sides import Stance
from bot.games.shoot_form import usual_shot
from bot.interactions.context import Context
from bot.interactions.forms import (
    LONGEST_TITLE,
    Field,
    choice_field,
    filled_in,
    form,
    keeping_answers,
    kept_answers,
    text_field,
)
from bot.interactions.routes import Routes
from bot.parsing.attack_bonus import read_bonus
from bot.parsing.text import read_whole
from bot.parsing.weapon import split_bow
from bot.store.records import Aim
from bot.wording import Words
from bot.wording.sides import words_of_side
from bot.wording.text import clipped, unmarked
from rules.shooting.casualties import Roster

routes = Routes()

_ANYONE = ","  # no fighter can be called so


class _Kind(Struct, frozen=True, kw_only=True):
    """One of the two forms: the `keys` of its fields, its own id, and that of the button which reopens it."""

    by_enemies: bool
    keys: tuple[str, ...]
    form: type[ids.ShootForm | ids.TheyShootForm]
    reopen: type[ids.ReopenShoot | ids.ReopenTheyShoot]


# Discord allows five fields. An archer is likelier to need a magic bonus, and the enemies a volley.
_OURS = _Kind(
    by_enemies=False,
    keys=("target", "bonus", "distance", "damage", "magic"),
    form=ids.ShootForm,
    reopen=ids.ReopenShoot,
)
_THEIRS = _Kind(
    by_enemies=True,
    keys=("target", "bonus", "distance", "damage", "shots"),
    form=ids.TheyShootForm,
    reopen=ids.ReopenTheyShoot,
)


@routes.on(ids.ShootButton, "form")
async def _ask_for_our_shot(context: Context, button: ids.ShootButton) -> None:
    await _show_form(context, button.name, _OURS)


@routes.on(ids.TheyShootButton, "form")
async def _ask_for_their_shot(context: Context, button: ids.TheyShootButton) -> None:
    await _show_form(context, button.name, _THEIRS)


@routes.on(ids.ReopenShoot, "form")
async def _reopen_our_form(context: Context, button: ids.ReopenShoot) -> None:
    await _show_form(context, button.name, _OURS, kept_answers(context, _OURS.keys))


@routes.on(ids.ReopenTheyShoot, "form")
async def _reopen_their_form(context: Context, button: ids.ReopenTheyShoot) -> None:
    await _show_form(context, button.name, _THEIRS, kept_answers(context, _THEIRS.keys))


@routes.on(ids.ShootForm)
async def _take_our_shot(context: Context, sent: ids.ShootForm) -> None:
    await _shoot(context, sent.name, _OURS)


@routes.on(ids.TheyShootForm)
async def _take_their_shot(context: Context, sent: ids.TheyShootForm) -> None:
    await _shoot(context, sent.name, _THEIRS)


async def _show_form(
    context: Context, name: str, kind: _Kind, answers: Mapping[str, str] | None = None
) -> None:
    """Open a form, with the `answers` that were refused or else with the usual shot. Refuses if no target stands."""
    aim, stance = await usual_shot(context.services, context.caller, name, by_enemies=kind.by_enemies)
    require_targets(stance, stance.skirmish())
    answers = answers or {key: str(getattr(aim, key) or "") for key in kind.keys}
    say = words_of_side(context.user_words, enemies=stance.shooters.enemies)
    hints = {
        "bonus": say("shoot-form.bonus_hint"),
        "distance": say("shoot-form.distance_hint"),
        "damage": say("shoot-form.damage_hint"),
        "magic": say("shoot-form.magic_hint"),
        "shots": "1",
    }
    fields = [
        text_field(key, say(f"shoot-form.{key}"), value=answers[key], hint=hints[key])
        for key in kind.keys
        if key in hints
    ]
    if target := _target_field(stance.lineup.seen.roster, answers["target"], say):
        fields.insert(0, target)
    await context.reply.show_form(form(_title(stance, say), kind.form(name), *fields))


def _title(stance: Stance, say: Words) -> str:
    """What is shot at and, if that is known, by whom."""
    name = stance.lineup.name
    if stance.shooters.fighter or stance.shooters.roster:
        by = unmarked(shooters_name(stance.shooters, say))
        return clipped(say("shoot-form.title_by", by=by, name=name), LONGEST_TITLE)
    return clipped(say("shoot-form.title", name=name), LONGEST_TITLE)


def _target_field(roster: Roster, picked: str, say: Words) -> Field | None:
    """The choice among the enemies who stand, with one `picked` if they still do. None if there is only one."""
    targets = {
        fighter: health
        for fighter, health in roster.fighters()
        if fighter.member.side == "enemy" and not health.down
    }
    if len(targets) <= 1:
        return None
    shown = list(targets)
    room = MOST_OPTIONS - 1  # one option is "anyone"
    if len(shown) > room:
        # The first of each member come first, so that a horde cannot crowd out its leader.
        shown = sorted(shown, key=lambda fighter: fighter.number)[:room]
    options = [(_ANYONE, say("shoot-form.anyone"))]
    options += fighter_options([(fighter, targets[fighter]) for fighter in shown], say)
    return choice_field(
        "target", say("shoot-form.target"), options, picked if picked in dict(options) else _ANYONE
    )


async def _shoot(context: Context, name: str, kind: _Kind) -> None:
    """Take the shot of a form. Figures that it has no box for are the usual ones."""
    answers = {key: text for key, text in filled_in(context).items() if text.strip() not in ("", _ANYONE)}
    await context.services.settings_for(context.caller)  # so that a refusal is in the channel's system
    labels = {key: context.user_words(f"shoot-form.{key}") for key in kind.keys}
    with keeping_answers(answers, labels, kind.reopen(name), context.user_words):
        usual, _ = await usual_shot(context.services, context.caller, name, by_enemies=kind.by_enemies)
        aim = _as_answered(usual, answers, kind)
        shots = await shooting.take_shots(context.services, context.caller, aim, secret=False)
    say = await context.reply_words()
    card = shots_card(shots, context.caller.origin.user_name, context.interaction.id, say, secret=False)
    await context.reply.send(card)


def _as_answered(usual: Aim, answers: Mapping[str, str], kind: _Kind) -> Aim:
    """The usual shot with a form's answers. A box that was left blank is none, or 0, or one shot."""
    bonus, advantage = read_bonus(answers.get("bonus", ""), LARGEST_MODIFIER)
    damage, weapon = split_bow(answers.get("damage", ""))
    magic = read_whole(answers.get("magic", "0"), "magic", -LARGEST_MODIFIER, LARGEST_MODIFIER)
    return replace(
        usual,
        target=answers.get("target"),
        distance=answers.get("distance"),
        damage=damage or None,
        weapon=weapon or usual.weapon,
        bonus=bonus,
        advantage=advantage,
        magic=magic if "magic" in kind.keys else usual.magic,
        shots=read_whole(answers.get("shots", "1"), "shots", 1, shooting.MOST_SHOTS),
    )
