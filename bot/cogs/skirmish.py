"""The buttons of a roster that takes casualties: Shoot, Damage and Undo, and their forms."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import LONGEST_LABEL, MOST_OPTIONS
from bot.cards.roster import roster_card
from bot.cards.shot import shots_card
from bot.cards.shot_working import fighter_name, typed_name
from bot.games import casualties, rosters, shooting
from bot.games.aiming import LARGEST_MODIFIER, last_aim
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
from bot.parsing.text import read_whole
from bot.store.records import RosterChange, SavedRoster
from bot.wording import Words
from bot.wording.text import clipped, unmarked
from rules.refusal import Refusal
from rules.shooting.casualties import FighterHealth, Skirmish
from rules.shooting.group import Fighter

routes = Routes()

_ANYONE = ","  # no fighter can be called so
_SHOOT_KEYS = ("target", "bonus", "distance", "damage", "magic")
_DAMAGE_KEYS = ("who", "damage", "heal")


async def show_roster(context: Context, saved: SavedRoster, change: RosterChange | None = None) -> None:
    """Answer with the roster's card."""
    settings = await context.services.settings_for(context.caller)
    say = await context.reply_words()
    await context.reply.send(roster_card(saved, change, say, round_group=settings.round_groups))


@routes.on(ids.ShootButton, "form")
async def _ask_for_shot(context: Context, button: ids.ShootButton) -> None:
    """Open the Shoot form, filled in with the figures that the caller last shot with."""
    saved = await rosters.saved_roster(context.services, context.caller, button.name)
    last = await last_aim(context.services, context.caller)
    answers = {key: str(getattr(last, key) or "") for key in _SHOOT_KEYS}
    if last.group != saved.name:
        answers["target"] = ""
    await _show_shoot_form(context, saved, answers)


@routes.on(ids.ReopenShoot, "form")
async def _reopen_shoot_form(context: Context, button: ids.ReopenShoot) -> None:
    """Open a refused Shoot form again, as it was typed."""
    saved = await rosters.saved_roster(context.services, context.caller, button.name)
    await _show_shoot_form(context, saved, kept_answers(context, _SHOOT_KEYS))


async def _show_shoot_form(context: Context, saved: SavedRoster, answers: Mapping[str, str]) -> None:
    """Open the Shoot form, filled in with these answers. Refuses if no enemy stands."""
    if Skirmish(saved.roster).over:
        raise Refusal("roster-beaten", text=saved.name)
    say = context.user_words
    hints = {
        "bonus": "0",
        "distance": say("shoot-form.distance_hint"),
        "damage": say("shoot-form.damage_hint"),
        "magic": "0",
    }
    fields = [
        text_field(key, say(f"shoot-form.{key}"), value=answers[key], hint=hint)
        for key, hint in hints.items()
    ]
    if target := _target_field(saved, answers["target"], say):
        fields.insert(0, target)
    title = clipped(say("shoot-form.title", name=saved.name), LONGEST_TITLE)
    await context.reply.show_form(form(title, ids.ShootForm(saved.name), *fields))


def _target_field(saved: SavedRoster, picked: str, say: Words) -> Field | None:
    """The choice among the enemies who stand, with one `picked` if they still do. None if there is only one."""
    targets = {
        fighter: health
        for fighter, health in saved.roster.fighters()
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
    options += _options([(fighter, targets[fighter]) for fighter in shown], say)
    return choice_field(
        "target", say("shoot-form.target"), options, picked if picked in dict(options) else _ANYONE
    )


@routes.on(ids.ShootForm)
async def _shoot(context: Context, sent: ids.ShootForm) -> None:
    """Take the shot of a Shoot form. Figures that the form has no box for are the caller's last."""
    saved = await rosters.saved_roster(context.services, context.caller, sent.name)
    answers = {key: text for key, text in filled_in(context).items() if text.strip() not in ("", _ANYONE)}

    def modifier(key: str) -> int:
        return read_whole(answers.get(key, "0"), key, -LARGEST_MODIFIER, LARGEST_MODIFIER)

    labels = {key: context.user_words(f"shoot-form.{key}") for key in _SHOOT_KEYS}
    with keeping_answers(answers, labels, ids.ReopenShoot(saved.name), context.user_words):
        aim = replace(
            await last_aim(context.services, context.caller),
            group=saved.name,
            target=answers.get("target"),
            distance=answers.get("distance"),
            damage=answers.get("damage"),
            bonus=modifier("bonus"),
            magic=modifier("magic"),
        )
        shots = await shooting.take_shots(context.services, context.caller, aim, secret=False)
    say = await context.reply_words()
    card = shots_card(shots, context.caller.origin.user_name, context.interaction.id, say, secret=False)
    await context.reply.send(card)


@routes.on(ids.DamageButton, "form")
async def _ask_for_damage(context: Context, button: ids.DamageButton) -> None:
    """Open the form for damage and healing by hand."""
    await _show_damage_form(context, button.name, dict.fromkeys(_DAMAGE_KEYS, ""))


@routes.on(ids.ReopenDamage, "form")
async def _reopen_damage_form(context: Context, button: ids.ReopenDamage) -> None:
    """Open a refused Damage form again, as it was typed."""
    await _show_damage_form(context, button.name, kept_answers(context, _DAMAGE_KEYS))


async def _show_damage_form(context: Context, name: str, answers: Mapping[str, str]) -> None:
    """Open the Damage form of the roster of this name, filled in with these answers."""
    saved = await rosters.saved_roster(context.services, context.caller, name)
    say = context.user_words
    fields = [
        _who_field(saved, answers["who"], say),
        text_field(
            "damage", say("damage-form.damage"), value=answers["damage"], hint=say("damage-form.hint")
        ),
        text_field("heal", say("damage-form.heal"), value=answers["heal"]),
    ]
    title = clipped(say("damage-form.title", name=saved.name), LONGEST_TITLE)
    await context.reply.show_form(form(title, ids.DamageForm(saved.name), *fields))


def _who_field(saved: SavedRoster, picked: str, say: Words) -> Field:
    """The choice among those who have hit points, the fallen last; or a box to type in, if a menu will not do."""
    with_hp = [(fighter, health) for fighter, health in saved.roster.fighters() if health.full]
    standing = [(fighter, health) for fighter, health in with_hp if not health.down]
    fallen = [(fighter, health) for fighter, health in with_hp if health.down]
    options = _options(standing + fallen, say)
    label = say("damage-form.who")
    if 1 < len(options) <= MOST_OPTIONS:
        return choice_field("who", label, options, picked)
    first = next((value for value, _ in options), "")
    return text_field("who", label, value=picked or first, required=True)


@routes.on(ids.DamageForm)
async def _damage(context: Context, sent: ids.DamageForm) -> None:
    answers = filled_in(context)
    labels = {key: context.user_words(f"damage-form.{key}") for key in _DAMAGE_KEYS}
    with keeping_answers(answers, labels, ids.ReopenDamage(sent.name), context.user_words):
        saved, change = await casualties.hit(
            context.services,
            context.caller,
            sent.name,
            who=answers.get("who", ""),
            damage=answers.get("damage", "").strip() or None,
            heal=answers.get("heal", "").strip() or None,
        )
    await show_roster(context, saved, change)


@routes.on(ids.RosterUndo)
async def _undo(context: Context, button: ids.RosterUndo) -> None:
    saved, change = await casualties.undo(context.services, context.caller, button.name, button.change_id)
    await show_roster(context, saved, change)


def _options(fighters: Iterable[tuple[Fighter, FighterHealth]], say: Words) -> list[tuple[str, str]]:
    """The value and the label of each fighter in a menu. Of two who would be typed alike, one is offered."""
    options = {}
    for fighter, health in fighters:
        state = "" if health.condition == "standing" else f" · {say(f'condition.{health.condition}')}"
        options[typed_name(fighter, say)] = clipped(
            unmarked(fighter_name(fighter, say)) + state, LONGEST_LABEL
        )
    return list(options.items())
