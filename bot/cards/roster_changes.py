"""What was done to a roster, in words: in brief for a card, and with every figure for the log."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.cards.card import some
from bot.cards.roll import write_roll
from bot.cards.shot_working import fighter_name, group_line
from bot.parsing.roster import write_member
from bot.store.records import RosterChange
from bot.wording import Words
from bot.wording.singular import singular
from bot.wording.text import number, plain
from rules.dice import dice_in
from rules.shooting.casualties import FighterHealth, Roster, Wound, beaten, standing
from rules.shooting.group import Fighter, Group, Member, enemies, headcount, neighbours
from rules.shooting.mustering import Thinning

FEW = 8  # names in one line of a card
_MOST_RUNS = 12
_DICE_ON_A_CARD = 30
# The lines that tell of an edit, in their order.
_EDIT_LINES = (
    "came",
    "back",
    "joined",
    "left",
    "parted",
    "renumbered",
    "renamed",
    "refigured",
    "no_hp",
    "fell",
)


def aftermath(change: RosterChange, say: Words) -> str:
    """Whom a shot dropped, the enemies who are left, and any new N."""
    left = standing(change.group, change.down)
    if beaten(change.group, left):
        return f"**{say('roster.beaten')}**"
    down = [fighter_name(wound.fighter, say) for wound in change.wounds if wound.after.down]
    parts = [say("roster.down", names=some(down, FEW, say))] if down else []
    foes = [_counted(member, left[member].count, say) for member in enemies(tuple(left))]
    foes_have_fallen = any(left.get(member) != member for member in enemies(change.group))
    if foes and (down or foes_have_fallen):
        parts.append(say("roster.left", names=some(foes, FEW, say)))
    if down:
        parts.append(say("roster.new_n", count=str(neighbours(tuple(left.values())))))
    return " · ".join(parts)


def wounds_headline(change: RosterChange, say: Words) -> str:
    """What was done by hand or undone, any dice for it, and how those whom it touched are now."""
    key = _deed_key(change)
    line = say(
        f"roster.{key}", name=plain(change.name), amount=number(change.roll.total) if change.roll else ""
    )
    if change.roll and dice_in(change.roll.expression):
        line += f" ({write_roll(change.roll, say, _DICE_ON_A_CARD)})"
    if change.deed == "reset" or not change.wounds:
        return line
    now = [_condition_now(wound, say, with_gain=key == "healed_up_to") for wound in change.wounds]
    return f"{line} — {some(now, FEW, say)}"


def edit_lines(change: RosterChange, say: Words, most: int | None = FEW) -> Iterator[str]:
    """A line each for who came, left, was renamed or has other figures, naming at `most` so many."""
    names = defaultdict(list)
    for key, name in _edits(change, say, most):
        names[key].append(name)
    for key in _EDIT_LINES:
        if names[key]:
            yield say(f"roster-edit.{key}", names=some(names[key], most, say))


def change_lines(change: RosterChange, say: Words) -> Iterator[str]:
    """A change with all its figures, for the log."""
    left = tuple(standing(change.group, change.down).values())
    amount = write_roll(change.roll, say) if change.roll else ""
    yield say(f"roster-log.{_deed_key(change)}", name=plain(change.name), amount=amount)
    yield from edit_lines(change, say, most=None)
    if change.roster and (change.group or not change.parted):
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
        if health:
            yield " · ".join(
                fighter_figures(Fighter(member, nth), health[nth], say) for nth in sorted(health)
            )


def fighter_figures(fighter: Fighter, health: FighterHealth, say: Words) -> str:
    """One fighter and their hit points: `orc 2: 3/5 hp`."""
    return f"{fighter_name(fighter, say)}: {_figure(health, say)}"


def write_numbers(numbers: Sequence[int], say: Words, most: int | None = _MOST_RUNS) -> str:
    """Sorted numbers of fighters, with those in a row joined: 1, 2, 3 and 5 are written as 1–3 and 5."""
    runs: list[list[int]] = []
    for nth in numbers:
        if runs and runs[-1][-1] == nth - 1:
            runs[-1].append(nth)
        else:
            runs.append([nth])
    spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return some([say("roster.number", number=span) for span in spans], most, say)


def _deed_key(change: RosterChange) -> str:
    """The key under which a change is worded. Undoing an edit has words of its own, as has healing not all used."""
    if change.deed == "undone" and change.roster:
        return "edit_undone"
    if change.deed == "healed" and change.roll:
        all_used = all(_gain(wound) == change.roll.total for wound in change.wounds)
        return "healed" if all_used else "healed_up_to"
    return change.deed


def _gain(wound: Wound) -> int | None:
    """The hit points that a fighter got back, if their figures are known."""
    return None if wound.before.hp is None or wound.after.hp is None else wound.after.hp - wound.before.hp


def _condition_now(wound: Wound, say: Words, *, with_gain: bool) -> str:
    now = say(f"now.{wound.after.condition}", name=fighter_name(wound.fighter, say))
    gain = _gain(wound) if with_gain else None
    return now if gain is None else say("now.gained", now=now, hp=str(gain))


def _edits(change: RosterChange, say: Words, most: int | None) -> Iterator[tuple[str, str]]:
    """Each thing that an edit did, or its undoing: the key of its line, and whom it was done to."""
    thinned = {thinning.member: thinning for thinning in change.thinned}
    is_undo = change.deed == "undone"
    for old, new in change.altered:
        were = old.count if old else 0
        are = new.count if new else 0
        if new and are > were:
            yield "back" if is_undo else "came", _counted(new, are - were, say)
        if old and new and old in thinned:
            yield from _thinning_edits(thinned[old], new, say, most)
        elif old and were > are:
            yield "left", _counted(old, were - are, say)
        if old and new and were == are and old.name != new.name:
            yield "renamed", f"{_counted(old, were, say)} → {_counted(new, are, say)}"
        if old and new and _has_other_figures(old, new):
            lost_hp = old.hp and not new.hp
            yield (
                "back" if is_undo else "no_hp" if lost_hp else "refigured",
                _counted(new, min(were, are), say),
            )
    yield from (("joined", plain(name)) for name in change.joined)
    yield from (("parted", plain(name)) for name in change.parted)
    if change.deed == "edited":
        yield from (("fell", fighter_name(wound.fighter, say)) for wound in change.wounds)


def _has_other_figures(old: Member, new: Member) -> bool:
    """Whether an edit changed more of a member than its name and its count."""
    if new.count < old.count and new.own_hp and set(new.own_hp) <= set(old.own_hp):
        old = replace(old, hp=new.hp, own_hp=new.own_hp)  # the list has only lost those who left
    return replace(old, name=new.name, count=new.count, plural=new.plural) != new


def _thinning_edits(
    thinning: Thinning, new: Member, say: Words, most: int | None
) -> Iterator[tuple[str, str]]:
    """Who left a member, by their numbers, and who took a number that fell free."""
    old = thinning.member
    numbers = write_numbers(thinning.left, say, most)
    yield "left", f"{_name_of_one(old, say)} {numbers}"
    for before, after in thinning.new_numbers.items():
        yield (
            "renumbered",
            f"{fighter_name(Fighter(old, before), say)} → {fighter_name(Fighter(new, after), say)}",
        )


def _name_of_one(member: Member, say: Words) -> str:
    """What one of a member is called, with no number: `orc`. The nameless go by their side."""
    if not member.name:
        return say(f"nameless.{member.side}", count=member.count)
    return plain(singular(member.name, member.count) if member.plural else member.name)


def _counted(member: Member, count: int, say: Words) -> str:
    """So many of a member, with no figures: `orc ×3`."""
    if not member.name:
        return write_member(Member(count=count, side=member.side), say)
    name = _name_of_one(member, say)
    return name if member.count == 1 else f"{name} ×{count}"


def _strength(group: Group, left: Group, say: Words) -> str:
    """How many of a group are `left`, and their N; or that it is beaten."""
    if beaten(group, left):
        return say("roster.beaten")
    return say("roster.strength", standing=str(headcount(left)), count=str(neighbours(left)))


def _figure(health: FighterHealth, say: Words) -> str:
    """A fighter's hit points or, if they have none to tell, their condition."""
    condition = say(f"condition.{health.condition}")
    if health.hp is None:
        return condition
    points = say("roster.hp", hp=str(health.hp), full=str(health.full))
    return f"{points}, {condition}" if health.down else points
