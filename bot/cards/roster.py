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
_DICE_ON_A_CARD = 30
_MARKS = {"standing": "🟢", "hurt": "🩸", "down": "💀"}


def roster_card(saved: SavedRoster, change: RosterChange | None, say: Words, *, round_group: bool) -> Card:
    """Who stands, N and the band, under the `change` that has just been made."""
    roster, name = saved.roster, plain(saved.name)
    left = tuple(standing(roster.group, roster.down).values())
    if saved.removed:  # it is shown whole, so that a slip can be pasted back
        return Card(say("roster.removed", name=name), description=group_line(roster.group, say, _ROOM))
    over, count = beaten(roster.group, left), neighbours(left)
    with_hp = any(member.hp for member in roster.group)
    lines = [_member_line(*pair, say) for pair in zip(roster.group, roster.health, strict=True)]
    band = f"**{say('step.band')}** · {write_band(Shot(left, round_group=round_group), say)}"
    if change is None or change.deed in ("saved", "edited"):
        n = say("roster.n" if count or over else "roster.alone", count=str(count))
        content = say(f"roster.{change.deed if change else 'shown'}", name=name, n=n)
    else:
        content = _headline(change, say)
    if change and change.deed == "saved" and with_hp:
        content += f" {say('roster.where_hp')}"
    content = (
        "\n".join([content, *fitted([*_alterations(change, say)], _ROOM_FOR_EDITS, say, "more")])
        if change
        else content
    )
    buttons = [] if over else [shoot_button(saved.name, say)]
    if with_hp:
        buttons.append(damage_button(saved.name, say))
    if saved.history:
        buttons.append(undo_button(saved.name, saved.history[-1].id, say))
    return Card(
        content,
        description="\n".join([*fitted(lines, _ROOM, say, "more"), say("roster.beaten") if over else band]),
        rows=[buttons] if buttons else [],
    )


def list_card(saved: Sequence[SavedRoster], say: Words) -> Card:
    """Every roster of a channel, with the hit points."""
    lines = [
        line
        for it in saved
        for line in (
            f"**{plain(it.name)}**: {group_line(it.roster.group, say, None)}",
            *figures(it.roster, say),
        )
    ]
    file = text_file("rosters.txt", lambda: "\n".join(lines))
    return Card(
        say("roster.count", count=len(saved)),
        description="\n".join(fitted(lines, _ROOM, say, "more-in-file")),
        files=[file] if fitting(lines, _ROOM) < len(lines) else [],
    )


def shoot_button(name: str, say: Words) -> Button:
    """It opens the form of a shot at that roster."""
    return Button(say("roster-button.shoot"), ids.ShootButton(name), "primary", "🎯")


def undo_button(name: str, change_id: int, say: Words) -> Button:
    """It takes back that one change."""
    return Button(say("button.undo"), ids.RosterUndo(change_id, name), emoji="↩️")


def damage_button(name: str, say: Words) -> Button:
    """It opens the form for damage and healing by hand."""
    return Button(say("roster-button.damage"), ids.DamageButton(name), emoji="⚔️")


def aftermath(change: RosterChange, say: Words) -> str:
    """Whom a shot dropped, the enemies who are left, and any new N."""
    left = standing(change.group, change.down)
    if beaten(change.group, left):
        return f"**{say('roster.beaten')}**"
    down = [fighter_name(wound.fighter, say) for wound in change.wounds if wound.after.down]
    parts = [say("roster.down", names=some(down, _FEW, say))] if down else []
    if any(change.down) and (foes := [_counted(it, left[it].count, say) for it in enemies(tuple(left))]):
        parts.append(say("roster.left", names=some(foes, _FEW, say)))
    if down:
        parts.append(say("roster.new_n", count=str(neighbours(tuple(left.values())))))
    return " · ".join(parts)


def change_lines(change: RosterChange, say: Words) -> Iterator[str]:
    """A change with all its figures, for the log."""
    left = tuple(standing(change.group, change.down).values())
    amount = write_roll(change.roll, say) if change.roll else ""
    yield say(f"roster-log.{_deed(change)}", name=plain(change.name), amount=amount)
    yield from _alterations(change, say, None)
    if change.roster:
        yield group_line(change.group, say, None)
        yield from figures(change.roster, say)
    for wound in change.wounds:
        before, after = _figure(wound.before, say), _figure(wound.after, say)
        yield f"{fighter_name(wound.fighter, say)}: {before} → {after}"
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


def _deed(change: RosterChange) -> str:
    return "edit_undone" if change.deed == "undone" and change.roster else change.deed


def _alterations(change: RosterChange, say: Words, most: int | None = _FEW) -> Iterator[str]:
    """Who came, left, was renamed or has other figures."""
    came, left, renamed, refigured = (list[str]() for _ in range(4))
    for old, new in change.altered:
        were, are = old.count if old else 0, new.count if new else 0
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
    if beaten(group, left):
        return say("roster.beaten")
    return say("roster.strength", standing=str(headcount(left)), count=str(neighbours(left)))


def _figure(health: FighterHealth, say: Words) -> str:
    condition = say(f"condition.{health.condition}")
    if health.hp is None:
        return condition
    points = say("roster.hp", hp=str(health.hp), full=str(health.full))
    return f"{points}, {condition}" if health.down else points


def _member_line(member: Member, health: dict[int, FighterHealth], say: Words) -> str:
    # Without its hit points, which a public card keeps to itself.
    title = plain(
        write_member(replace(member, hp=None, own_hp=(), side="enemy" if member.name else member.side), say)
    )
    if member.name and member.side == "ally":
        title = say("fighter-ally", name=title)
    numbers: dict[str, list[int]] = {condition: [] for condition in _MARKS}
    for nth in range(1, member.count + 1):
        numbers[health[nth].condition if nth in health else "standing"].append(nth)
    present = {condition: them for condition, them in numbers.items() if them}
    if "standing" in present and len(present) == 1:
        return f"{_MARKS['standing']} {title}"
    if member.count == 1:
        (condition,) = present
        return f"{_MARKS[condition]} {title} — {say(f'condition.{condition}')}"
    parts = [say(f"conditions.{condition}", numbers=_runs(them, say)) for condition, them in present.items()]
    return (
        f"{_MARKS['down' if len(numbers['down']) == member.count else 'hurt']} {title} — {' · '.join(parts)}"
    )


def _runs(numbers: list[int], say: Words) -> str:
    runs: list[list[int]] = []
    for nth in numbers:
        if runs and runs[-1][-1] == nth - 1:
            runs[-1][1:] = [nth]
        else:
            runs.append([nth])
    return some([say("roster.number", number="–".join(map(str, run))) for run in runs], 12, say)


def _headline(change: RosterChange, say: Words) -> str:
    line = say(
        f"roster.{_deed(change)}",
        name=plain(change.name),
        amount=number(change.roll.total) if change.roll else "",
    )
    if change.roll and dice_in(change.roll.expression):
        line += f" ({write_roll(change.roll, say, _DICE_ON_A_CARD)})"
    if change.deed == "reset" or not change.wounds:
        return line
    return f"{line} — {some([_outcome(wound, say) for wound in change.wounds], _FEW, say)}"


def _outcome(wound: Wound, say: Words) -> str:
    return say(f"now.{wound.after.condition}", name=fighter_name(wound.fighter, say))
