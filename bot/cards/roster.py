"""A roster's card, and its changes in words. Cards say who is hurt or down; only the list and the log give figures."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import Button, Card, fitted, fitting, some, text_file
from bot.cards.roll import write_roll
from bot.cards.shot_working import fighter_name, group_line, write_band
from bot.parsing.roster import write_member
from bot.store.records import RosterChange, SavedRoster
from bot.wording import Words
from bot.wording.singular import singular
from bot.wording.text import number, plain
from rules.dice import dice_in
from rules.shooting.casualties import FighterHealth, Roster, Wound, beaten, standing
from rules.shooting.group import Fighter, Group, Member, enemies, headcount, neighbours
from rules.shooting.shot import Shot

_ROOM = 3500
_ROOM_FOR_EDITS = 1500
_FEW = 8
_MOST_RUNS = 12
_DICE_ON_A_CARD = 30
_MARKS = {"standing": "🟢", "hurt": "🩸", "down": "💀"}


def roster_card(saved: SavedRoster, change: RosterChange | None, say: Words, *, round_group: bool) -> Card:
    """A roster's card: who stands, N and the band, under the `change` that has just been made."""
    roster = saved.roster
    if saved.removed:  # it is shown whole, so that a slip can be pasted back
        content = say("roster.removed", name=plain(saved.name))
        return Card(content, description=group_line(roster.group, say, _ROOM))
    left = tuple(standing(roster.group, roster.down).values())
    over = beaten(roster.group, left)

    heading = [_headline(saved, change, left, say)]
    if change:
        heading += fitted(list(_alterations(change, say)), _ROOM_FOR_EDITS, say, "more")

    members = [
        _member_line(member, health, say) for member, health in zip(roster.group, roster.health, strict=True)
    ]
    band = f"**{say('step.band')}** · {write_band(Shot(left, round_group=round_group), say)}"
    lines = [*fitted(members, _ROOM, say, "more"), say("roster.beaten") if over else band]

    buttons = [] if over else [shoot_button(saved.name, say)]
    if any(member.hp for member in roster.group):
        buttons.append(damage_button(saved.name, say))
    if saved.history:
        buttons.append(undo_button(saved.name, saved.history[-1].id, say))
    return Card("\n".join(heading), description="\n".join(lines), rows=[buttons] if buttons else [])


def list_card(rosters: Sequence[SavedRoster], say: Words) -> Card:
    """Every roster of a channel, with the hit points."""
    lines = []
    for saved in rosters:
        lines.append(f"**{plain(saved.name)}**: {group_line(saved.roster.group, say, room=None)}")
        lines += figures(saved.roster, say)
    file = text_file("rosters.txt", lambda: "\n".join(lines))
    return Card(
        say("roster.count", count=len(rosters)),
        description="\n".join(fitted(lines, _ROOM, say, "more-in-file")),
        files=[file] if fitting(lines, _ROOM) < len(lines) else [],
    )


def shoot_button(name: str, say: Words) -> Button:
    """The button that opens the form of a shot at a roster."""
    return Button(say("roster-button.shoot"), ids.ShootButton(name), style="primary", emoji="🎯")


def undo_button(name: str, change_id: int, say: Words) -> Button:
    """The button that takes back one change to a roster."""
    return Button(say("button.undo"), ids.RosterUndo(change_id, name), emoji="↩️")


def damage_button(name: str, say: Words) -> Button:
    """The button that opens the form for damage and healing by hand."""
    return Button(say("roster-button.damage"), ids.DamageButton(name), emoji="⚔️")


def aftermath(change: RosterChange, say: Words) -> str:
    """Whom a shot dropped, the enemies who are left, and any new N."""
    left = standing(change.group, change.down)
    if beaten(change.group, left):
        return f"**{say('roster.beaten')}**"
    down = [fighter_name(wound.fighter, say) for wound in change.wounds if wound.after.down]
    parts = [say("roster.down", names=some(down, _FEW, say))] if down else []
    foes = [_counted(member, left[member].count, say) for member in enemies(tuple(left))]
    if foes and any(change.down):
        parts.append(say("roster.left", names=some(foes, _FEW, say)))
    if down:
        parts.append(say("roster.new_n", count=str(neighbours(tuple(left.values())))))
    return " · ".join(parts)


def change_lines(change: RosterChange, say: Words) -> Iterator[str]:
    """A change with all its figures, for the log."""
    left = tuple(standing(change.group, change.down).values())
    amount = write_roll(change.roll, say) if change.roll else ""
    yield say(f"roster-log.{_deed_key(change)}", name=plain(change.name), amount=amount)
    yield from _alterations(change, say, most=None)
    if change.roster:
        yield group_line(change.group, say, room=None)
        yield from figures(change.roster, say)
    for wound in change.wounds:
        name = fighter_name(wound.fighter, say)
        yield f"{name}: {_figure(wound.before, say)} → {_figure(wound.after, say)}"
    if change.deed not in ("removed", "spared"):
        yield _strength(change.group, left, say)


def figures(roster: Roster, say: Words) -> Iterator[str]:
    """A line for each member that has hit points or losses."""
    for member, health in zip(roster.group, roster.health, strict=True):
        each = (
            f"{fighter_name(Fighter(member, nth), say)}: {_figure(health[nth], say)}"
            for nth in sorted(health)
        )
        if health:
            yield " · ".join(each)


def _deed_key(change: RosterChange) -> str:
    """The key under which a change is worded. Undoing an edit has words of its own."""
    return "edit_undone" if change.deed == "undone" and change.roster else change.deed


def _alterations(change: RosterChange, say: Words, most: int | None = _FEW) -> Iterator[str]:
    """A line each for who came, left, was renamed or has other figures, naming at `most` so many."""
    came = []
    left = []
    renamed = []
    refigured = []
    for old, new in change.altered:
        were = old.count if old else 0
        are = new.count if new else 0
        if new and are > were:
            came.append(_counted(new, are - were, say))
        if old and were > are:
            left.append(_counted(old, were - are, say))
        if old and new and were == are and old.name != new.name:
            renamed.append(f"{_counted(old, were, say)} → {_counted(new, are, say)}")
        if old and new and replace(old, name=new.name, count=are, plural=new.plural) != new:
            refigured.append(_counted(new, min(were, are), say))
    arrival = "back" if change.deed == "undone" else "came"
    for key, names in {arrival: came, "left": left, "renamed": renamed, "refigured": refigured}.items():
        if names:
            yield say(f"roster-edit.{key}", names=some(names, most, say))


def _counted(member: Member, count: int, say: Words) -> str:
    """So many of a member, with no figures: `orc ×3`."""
    if not member.name:
        return write_member(Member(count=count, side=member.side), say)
    name = plain(singular(member.name, member.count) if member.plural else member.name)
    return name if member.count == 1 else f"{name} ×{count}"


def _strength(group: Group, left: Group, say: Words) -> str:
    """How many of a group are `left`, and their N; or that it is beaten."""
    if beaten(group, left):
        return say("roster.beaten")
    return say("roster.strength", standing=str(headcount(left)), count=str(neighbours(left)))


def _figure(health: FighterHealth, say: Words) -> str:
    """A fighter's hit points or, if they have none, their condition."""
    condition = say(f"condition.{health.condition}")
    if health.hp is None:
        return condition
    points = say("roster.hp", hp=str(health.hp), full=str(health.full))
    return f"{points}, {condition}" if health.down else points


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
            say(f"conditions.{condition}", numbers=_runs(fighters, say))
            for condition, fighters in numbers.items()
            if fighters
        )
    return f"{_MARKS[overall]} {title} — {details}"


def _public_title(member: Member, say: Words) -> str:
    """A member as it would be typed, but without its hit points, which a public card keeps to itself."""
    # Written as an enemy, a named member gets no `ally` after it. The card has its own mark for that.
    shown = replace(member, hp=None, own_hp=(), side="enemy" if member.name else member.side)
    title = plain(write_member(shown, say))
    return say("fighter-ally", name=title) if member.name and member.side == "ally" else title


def _runs(numbers: list[int], say: Words) -> str:
    """Sorted numbers, with those in a row joined: 1, 2, 3 and 5 are written as 1–3 and 5."""
    runs: list[list[int]] = []
    for nth in numbers:
        if runs and runs[-1][-1] == nth - 1:
            runs[-1].append(nth)
        else:
            runs.append([nth])
    spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return some([say("roster.number", number=span) for span in spans], _MOST_RUNS, say)


def _headline(saved: SavedRoster, change: RosterChange | None, left: Group, say: Words) -> str:
    """The first line of a roster's card: what has just been done, or else its name and the N of those `left`."""
    if change and change.deed not in ("saved", "edited"):
        return _wounds_headline(change, say)
    group = saved.roster.group
    count = neighbours(left)
    strength = say("roster.n" if count or beaten(group, left) else "roster.alone", count=str(count))
    deed = change.deed if change else "shown"
    line = say(f"roster.{deed}", name=plain(saved.name), n=strength)
    if deed == "saved" and any(member.hp for member in group):
        line += f" {say('roster.where_hp')}"
    return line


def _wounds_headline(change: RosterChange, say: Words) -> str:
    """What was done by hand or undone, any dice for it, and how those whom it touched are now."""
    line = say(
        f"roster.{_deed_key(change)}",
        name=plain(change.name),
        amount=number(change.roll.total) if change.roll else "",
    )
    if change.roll and dice_in(change.roll.expression):
        line += f" ({write_roll(change.roll, say, _DICE_ON_A_CARD)})"
    if change.deed == "reset" or not change.wounds:
        return line
    return f"{line} — {some([_condition_now(wound, say) for wound in change.wounds], _FEW, say)}"


def _condition_now(wound: Wound, say: Words) -> str:
    return say(f"now.{wound.after.condition}", name=fighter_name(wound.fighter, say))
