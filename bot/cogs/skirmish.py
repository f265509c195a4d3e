"""The buttons of a roster that takes casualties: Shoot, Damage and Undo, and their forms."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import MOST_OPTIONS
from bot.cards.roster import roster_card
from bot.cards.shot import shots_card
from bot.cards.shot_working import fighter_name, typed_name
from bot.games import casualties, rosters, shooting
from bot.games.shooting import LARGEST_MODIFIER
from bot.interactions.context import Context
from bot.interactions.forms import choice_field, filled_in, form, text_field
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


async def show_roster(context: Context, saved: SavedRoster, change: RosterChange | None = None) -> None:
    """Answer with the roster's card."""
    settings = await context.services.settings_for(context.caller)
    say = await context.reply_words()
    await context.reply.send(roster_card(saved, change, say, round_group=settings.round_groups))


@routes.on(ids.ShootButton, "form")
async def _ask_for_shot(context: Context, button: ids.ShootButton) -> None:
    saved = await rosters.saved_roster(context.services, context.caller, button.name)
    if Skirmish(saved.roster).over:
        raise Refusal("roster-beaten", text=saved.name)
    say, last = context.user_words, await shooting.last_aim(context.services, context.caller)
    targets = [it for it in saved.roster.fighters() if it[0].member.side == "enemy" and not it[1].down]
    fields = [
        text_field("bonus", say("shoot-form.bonus"), value=str(last.bonus or ""), hint="0"),
        text_field(
            "distance",
            say("shoot-form.distance"),
            value=last.distance or "",
            hint=say("shoot-form.distance_hint"),
        ),
        text_field(
            "damage", say("shoot-form.damage"), value=last.damage or "", hint=say("shoot-form.damage_hint")
        ),
        text_field("magic", say("shoot-form.magic"), value=str(last.magic or ""), hint="0"),
    ]
    if len(targets) > 1:
        # The first of each member come first, so that a horde cannot crowd out its leader.
        shown = sorted(targets, key=lambda it: it[0].number) if len(targets) >= MOST_OPTIONS else targets
        options = [(_ANYONE, say("shoot-form.anyone")), *_options(islice(shown, MOST_OPTIONS - 1), say)]
        again = last.group == saved.name and last.target in dict(options)
        fields.insert(
            0, choice_field("target", say("shoot-form.target"), options, last.target if again else _ANYONE)
        )
    title = clipped(say("shoot-form.title", name=saved.name), 45)
    await context.reply.show_form(form(title, ids.ShootForm(saved.name), *fields))


@routes.on(ids.ShootForm)
async def _shoot(context: Context, sent: ids.ShootForm) -> None:
    services, caller = context.services, context.caller
    saved = await rosters.saved_roster(services, caller, sent.name)
    answers = {key: text for key, text in filled_in(context).items() if text.strip() not in ("", _ANYONE)}
    bonus, magic = (
        read_whole(answers.get(key, "0"), key, -LARGEST_MODIFIER, LARGEST_MODIFIER)
        for key in ("bonus", "magic")
    )
    aim = replace(
        await shooting.last_aim(services, caller),
        group=saved.name,
        target=answers.get("target"),
        distance=answers.get("distance"),
        damage=answers.get("damage"),
        bonus=bonus,
        magic=magic,
    )
    shots, say = await shooting.take_shots(services, caller, aim, secret=False), await context.reply_words()
    await context.reply.send(
        shots_card(shots, caller.origin.user_name, context.interaction.id, say, secret=False)
    )


@routes.on(ids.DamageButton, "form")
async def _ask_for_damage(context: Context, button: ids.DamageButton) -> None:
    say, saved = context.user_words, await rosters.saved_roster(context.services, context.caller, button.name)
    fighters = sorted((it for it in saved.roster.fighters() if it[1].full), key=lambda it: it[1].down)
    options, label = _options(fighters, say), say("damage-form.who")
    fields = [
        choice_field("who", label, options)
        if 1 < len(options) <= MOST_OPTIONS
        else text_field("who", label, value=options[0][0] if options else "", required=True),
        text_field("damage", say("damage-form.damage"), hint=say("damage-form.hint")),
        text_field("heal", say("damage-form.heal")),
    ]
    title = clipped(say("damage-form.title", name=saved.name), 45)
    await context.reply.show_form(form(title, ids.DamageForm(saved.name), *fields))


@routes.on(ids.DamageForm)
async def _damage(context: Context, sent: ids.DamageForm) -> None:
    answers = filled_in(context)
    damage, heal = (answers.get(key, "").strip() or None for key in ("damage", "heal"))
    changed = await casualties.hit(
        context.services, context.caller, sent.name, answers.get("who", ""), damage=damage, heal=heal
    )
    await show_roster(context, *changed)


@routes.on(ids.RosterUndo)
async def _undo(context: Context, button: ids.RosterUndo) -> None:
    await show_roster(
        context, *await casualties.undo(context.services, context.caller, button.name, button.change_id)
    )


def _options(fighters: Iterable[tuple[Fighter, FighterHealth]], say: Words) -> list[tuple[str, str]]:
    options = {}
    for fighter, health in fighters:
        state = "" if health.condition == "standing" else f" · {say(f'condition.{health.condition}')}"
        options[typed_name(fighter, say)] = clipped(unmarked(fighter_name(fighter, say)) + state, 100)
    return list(options.items())
