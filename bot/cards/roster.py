"""A roster's card, its buttons, and the list of rosters. A public card says who is hurt or down, and no figures."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import Button, Card, fitted, fitting, some, text_file
from bot.cards.roster_changes import FEW, edit_lines, fighter_figures, figures, wounds_headline, write_numbers
from bot.cards.shot_working import group_line, write_band
from bot.parsing.roster import write_member
from bot.store.records import RosterChange, SavedRoster, SeenRoster
from bot.wording import Words
from bot.wording.text import plain
from rules.shooting.casualties import FighterHealth, beaten
from rules.shooting.group import Group, Member, allies, enemies, is_allies_alone, neighbours, turned
from rules.shooting.shot import Shot

_ROOM = 3300
_ROOM_FOR_EDITS = 1500
_ROOM_FOR_FIGURES = 700  # the rest of the field is for the hints
_MARKS = {"standing": "🟢", "hurt": "🩸", "down": "💀"}


def roster_card(
    seen: SeenRoster,
    change: RosterChange | None,
    say: Words,
    *,
    who: str,
    undo_id: int | None,
    round_group: bool,
) -> Card:
    """A roster's card: who stands, N and the band, under the `change` that `who` has just made.

    With an `undo_id`, it has a button that takes that step back.
    """
    roster = seen.roster
    left = tuple(roster.standing.values())
    # Allies alone are shot at as a group, so their N and their band are a group's.
    in_the_way = tuple(map(turned, left)) if is_allies_alone(roster.group) else left

    heading = [_headline(seen, change, in_the_way, say)]
    if change:
        heading += fitted(list(edit_lines(change, say)), _ROOM_FOR_EDITS, say, "more")

    members = [
        _member_line(member, health, say) for member, health in zip(roster.group, roster.health, strict=True)
    ]
    lines = fitted(members, _ROOM, say, "more")
    if seen.includes:
        lines.append(say("roster.includes", names=some([plain(name) for name in seen.includes], FEW, say)))
    if beaten(roster.group, left):
        lines.append(say("roster.beaten"))
    elif allies(roster.group) and not left:
        lines.append(say("their-roster.beaten"))
    else:
        lines.append(f"**{say('step.band')}** · {write_band(Shot(in_the_way, round_group=round_group), say)}")

    buttons = _shooting_buttons(seen.name, roster.group, left, say)
    if any(member.hp for member in roster.group):
        buttons.append(damage_button(seen.name, say))
    if undo_id:
        buttons.append(undo_button(seen.name, undo_id, say))
    return Card(
        "\n".join(heading),
        description="\n".join(lines),
        footer=say("roster.by", who=who) if change else "",
        rows=[buttons] if buttons else [],
    )


def with_figures(card: Card, saved: SavedRoster, say: Words) -> Card:
    """A private roster's card with its hit points, for a reply that only its keeper sees."""
    # A line each, since a phone would wrap a longer one between a fighter and their figures.
    each = [
        fighter_figures(fighter, health, say) for fighter, health in saved.roster.fighters() if health.full
    ]
    lines = [*fitted(each, _ROOM_FOR_FIGURES, say, "more"), say("roster.private_hint")] if each else []
    if saved.references:
        lines.append(say("roster.private_alone"))
    return replace(card, fields=[(say("roster.private"), "\n".join(lines))]) if lines else card


def removal_card(saved: SavedRoster, named_by: Sequence[str], say: Words, *, who: str) -> Card:
    """The card of a removed roster, which is shown whole, with its wounds, so that a slip can be put right."""
    heading = [say("roster.removed", name=plain(saved.name))]
    if named_by:
        heading.append(say("roster.still_named", names=some([plain(name) for name in named_by], FEW, say)))
    wounded = [
        fighter_figures(fighter, health, say)
        for fighter, health in saved.roster.fighters()
        if health.condition != "standing"
    ]
    lines = [group_line(saved.parts, say, _ROOM), *fitted(wounded, _ROOM_FOR_FIGURES, say, "more")]
    return Card("\n".join(heading), description="\n".join(lines), footer=say("roster.by", who=who))


def list_card(rosters: Sequence[SavedRoster], say: Words) -> Card:
    """Every roster of a channel as it was typed, with whatever it tells of the hit points."""
    lines = []
    for saved in rosters:
        lock = "🔒 " if saved.private else ""
        lines.append(f"{lock}**{plain(saved.name)}**: {group_line(saved.parts, say, room=None)}")
        lines += figures(saved.roster, say)
    file = text_file("rosters.txt", lambda: "\n".join(lines))
    return Card(
        say("roster.count", count=len(rosters)),
        description="\n".join(fitted(lines, _ROOM, say, "more-in-file")),
        files=[file] if fitting(lines, _ROOM) < len(lines) else [],
    )


def shoot_button(name: str, say: Words) -> Button:
    """The button that opens the form of a shot at a roster's enemies."""
    return Button(say("roster-button.shoot"), ids.ShootButton(name), style="primary", emoji="🎯")


def they_shoot_button(name: str, say: Words) -> Button:
    """The button that opens the form of a volley by the enemies."""
    return Button(say("roster-button.they_shoot"), ids.TheyShootButton(name), style="danger", emoji="👹")


def undo_button(name: str, change_id: int, say: Words) -> Button:
    """The button that takes back one change to a roster."""
    return Button(say("button.undo"), ids.RosterUndo(change_id, name), emoji="↩️")


def damage_button(name: str, say: Words) -> Button:
    """The button that opens the form for damage and healing by hand."""
    return Button(say("roster-button.damage"), ids.DamageButton(name), emoji="⚔️")


def _shooting_buttons(name: str, group: Group, left: Group, say: Words) -> list[Button]:
    """Those of Shoot and They shoot that have someone among those `left` to shoot, and someone to shoot at."""
    if is_allies_alone(group):  # "they" would seem to be the allies themselves
        button = replace(they_shoot_button(name, say), label=say("roster-button.shoot_at_them"))
        return [button] if left else []
    if beaten(group, left):
        return []
    can_answer = enemies(left) and (allies(left) or not allies(group))
    return [shoot_button(name, say), *([they_shoot_button(name, say)] if can_answer else [])]


def _member_line(member: Member, health: dict[int, FighterHealth], say: Words) -> str:
    """A member's line on the card: a mark, the name, and which of its fighters stand, are hurt or are down."""
    title = _public_title(member, say)
    numbers: dict[str, list[int]] = {condition: [] for condition in _MARKS}
    for nth in range(1, member.count + 1):
        numbers[health.get(nth, FighterHealth()).condition].append(nth)
    if len(numbers["standing"]) == member.count:
        return f"{_MARKS['standing']} {title}"
    overall = "down" if len(numbers["down"]) == member.count else "hurt"
    if member.count == 1:
        details = say(f"condition.{overall}")
    else:
        details = " · ".join(
            say(f"conditions.{condition}", numbers=write_numbers(fighters, say))
            for condition, fighters in numbers.items()
            if fighters
        )
    return f"{_MARKS[overall]} {title} — {details}"


def _public_title(member: Member, say: Words) -> str:
    """A member as it would be typed, but without its hit points, which a public card keeps to itself."""
    # Written as an enemy, a named member gets no `ally` after it. The card has its own mark for that.
    shown = replace(member.untold(), side="enemy" if member.name else member.side)
    title = plain(write_member(shown, say))
    return say("fighter-ally", name=title) if member.name and member.side == "ally" else title


def _headline(seen: SeenRoster, change: RosterChange | None, in_the_way: Group, say: Words) -> str:
    """The first line of a roster's card: what has just been done, or else its name and its N."""
    if change and change.deed not in ("saved", "copied", "edited"):
        return wounds_headline(change, say)
    group = seen.roster.group
    count = neighbours(in_the_way)
    strength = say("roster.n" if count or beaten(group, in_the_way) else "roster.alone", count=str(count))
    deed = change.deed if change else "shown"
    line = say(f"roster.{deed}", name=plain(seen.name), n=strength)
    if deed == "saved" and any(member.hp for member in group) and not seen.private:
        line += f" {say('roster.where_hp')}"
    return line
