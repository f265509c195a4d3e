"""A roster's card, and its changes in words. Cards say who is hurt or down; only the list and the log give figures."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot import custom_ids as ids
from bot.cards.card import Button, Card, File, fitted, fitting, some
from bot.cards.roll import dice_file, write_roll
from bot.cards.shot_working import fighter_name, group_line, write_band
from bot.parsing.roster import write_member
from bot.store.records import RosterChange, SavedRoster
from bot.wording import Words
from bot.wording.text import number, plain
from rules.dice import dice_in
from rules.shooting.casualties import Health, Roster, Wound, beaten, standing
from rules.shooting.group import Fighter, Group, Member, headcount, neighbours
from rules.shooting.shot import Shot

_ROOM = 3500
_FEW = 8
_DICE_ON_A_CARD = 30
_MARKS = {"standing": "🟢", "hurt": "🩸", "down": "💀"}


def roster_card(saved: SavedRoster, change: RosterChange | None, say: Words, *, round_group: bool) -> Card:
    """Who stands, N and the band, under the `change` that has just been made."""
    roster, name = saved.roster, plain(saved.name)
    left = tuple(standing(roster.group, roster.down).values())
    if saved.removed:  # it is shown whole, so that a slip can be pasted back
        return Card(say("roster.removed", name=name), description=group_line(roster.group, say, _ROOM))
    over, count = beaten(roster.group, left), str(neighbours(left))
    lines = [_member_line(*pair, say) for pair in zip(roster.group, roster.health, strict=True)]
    band = f"**{say('step.band')}** · {write_band(Shot(left, round_group=round_group), say)}"
    if change is None or change.deed in ("saved", "edited"):
        content = say(f"roster.{change.deed if change else 'shown'}", name=name, count=count)
    else:
        content = _headline(change, say)
    buttons = [] if over else [shoot_button(saved.name, say)]
    if any(member.hp for member in roster.group):
        buttons.append(Button(say("roster-button.damage"), ids.DamageButton(saved.name), emoji="⚔️"))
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
    file = File("rosters.txt", lambda: dice_file("\n".join(lines)))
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


def aftermath(change: RosterChange, say: Words) -> str:
    """Who is down after a shot, and the N that the next one will meet."""
    left = tuple(standing(change.group, change.down).values())
    down = [
        fighter_name(Fighter(member, nth), say)
        for member, numbers in zip(change.group, change.down, strict=True)
        for nth in numbers
    ]
    parts = [say("roster.down", names=some(down, _FEW, say))] if down else []
    if beaten(change.group, left):
        parts.append(say("roster.beaten"))
    elif any(wound.after.down for wound in change.wounds):
        parts.append(say("roster.new_n", count=str(neighbours(left))))
    return " · ".join(parts)


def change_lines(change: RosterChange, say: Words) -> Iterator[str]:
    """A change with all its figures, for the log."""
    left = tuple(standing(change.group, change.down).values())
    yield say(f"roster-log.{change.deed}", name=plain(change.name))
    if change.roll:
        yield write_roll(change.roll, say)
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


def _strength(group: Group, left: Group, say: Words) -> str:
    if beaten(group, left):
        return say("roster.beaten")
    return say("roster.strength", standing=str(headcount(left)), count=str(neighbours(left)))


def _figure(health: Health, say: Words) -> str:
    condition = say(f"condition.{health.condition}")
    if health.hp is None:
        return condition
    points = say("roster.hp", hp=str(health.hp), full=str(health.full))
    return f"{points}, {condition}" if health.down else points


def _member_line(member: Member, health: dict[int, Health], say: Words) -> str:
    # Without its hit points, which a public card keeps to itself.
    title = plain(write_member(replace(member, hp=None, side="enemy" if member.name else member.side), say))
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
    return some(["–".join(map(str, run)) for run in runs], 12, say)


def _headline(change: RosterChange, say: Words) -> str:
    line = say(
        f"roster.{change.deed}",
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
