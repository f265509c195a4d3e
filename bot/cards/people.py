"""The people to be saved: the line that bystanders share, and who was saved in the end."""

from collections.abc import Sequence

from bot.cards.card import length, some
from bot.cards.phrases import whereabouts
from bot.wording import Words
from bot.wording.text import number, plain
from rules.fire import Character, Scene, Summary, carrier_of, rescue_of

_NAMED_ON_A_CARD, _GROUPS_ON_A_CARD, _LONGEST_LINE = 4, 6, 700
_NAMED_IN_A_RECAP = 12


def bystander_line(scene: Scene, bystanders: Sequence[Character], say: Words) -> str:
    """Those who fare alike are named together, the worst off first."""
    rescue, groups = rescue_of(scene, bystanders), dict[str, list[Character]]()
    for it in sorted(rescue.inside, key=lambda it: (not it.alight, it.conscious, it.can_act)):
        groups.setdefault(_state_of(it, scene, say), []).append(it)
    parts = [f"{_names(group, _NAMED_ON_A_CARD, say)}: {state}" for state, group in groups.items()]
    shown = min(len(parts), _GROUPS_ON_A_CARD)
    while length("".join(parts[:shown])) > _LONGEST_LINE:
        shown -= 1
    if rest := sum(map(len, [*groups.values()][shown:])):
        parts[shown:] = [say("people.more", count=rest)]
    for key, group in ("safe", rescue.safe), ("dead", rescue.dead):
        parts += [say(f"people.{key}", names=_names(group, _NAMED_ON_A_CARD, say))] if group else []
    return "👥 " + " · ".join(parts)


def all_out_line(scene: Scene, say: Words) -> list[str]:
    """Once nobody is known to be in danger. It reads the same whether or not anyone is still hidden."""
    state = scene.state
    known = [it for it in state.characters if not it.hidden]
    if not known or not state.round or state.out:
        return []
    safe, inside, dead = rescue_of(scene, known)
    key = "all_dead" if not safe else "all_out_or_dead" if dead else "all_out"
    return [] if inside else [say(f"people.{key}")]


def rescue_lines(scene: Scene, story: Summary, say: Words) -> list[str]:
    """The verdict, and what became of the bystanders and of the players' characters."""
    lines, everyone = [], scene.state.characters
    if bystanders := [it for it in everyone if it.bystander]:
        safe, inside, dead = rescue = rescue_of(scene, bystanders)
        verdict = "won" if rescue.won else "lost"
        lines.append(say(f"rescue.{verdict}", saved=str(len(safe)), all=str(len(bystanders))))
        lines += _fates({"saved": safe, "inside": inside, "dead": dead}, story, say)
    safe, inside, dead = rescue_of(scene, [it for it in everyone if not it.bystander])
    return lines + _fates({"party_safe": safe, "party_inside": inside, "party_dead": dead}, story, say)


def _fates(groups: dict[str, list[Character]], story: Summary, say: Words) -> list[str]:
    lines = []
    for key, group in groups.items():
        helpers = story.rescuers if key in ("saved", "party_safe") else {}
        names = [
            say("rescue.by", name=plain(it.name), by=plain(helpers[it.name]))
            if it.name in helpers
            else plain(it.name)
            for it in group
        ]
        lines += [say(f"rescue.{key}", names=some(names, _NAMED_IN_A_RECAP, say))] if names else []
    return lines


def _state_of(character: Character, scene: Scene, say: Words) -> str:
    parts = [whereabouts(character.at, scene.building, say)]
    if character.hp < character.sheet.hp:
        parts.append(say("cast.hp", hp=number(character.hp), most=str(character.sheet.hp)))
    if not character.conscious:
        parts.append(f"**{say(f'health.{character.health}')}**")
    flags = ("alight", "choking", "asleep") if character.conscious else ("alight",)
    parts += [say(f"cast.{flag}") for flag in flags if getattr(character, flag)]
    if carrier := carrier_of(character, scene.state.characters):
        parts.append(say("cast.carried", by=plain(carrier.name)))
    return ", ".join(parts)


def _names(people: Sequence[Character], most: int, say: Words) -> str:
    return some([f"**{plain(it.name)}**" for it in people], most, say)
