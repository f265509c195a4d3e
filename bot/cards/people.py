"""The people to be saved: the line that bystanders share, and who was saved in the end."""

from collections.abc import Sequence

from bot.cards.card import LONGEST_LINE, length, some
from bot.cards.phrases import whereabouts
from bot.wording import Words
from bot.wording.text import number, plain
from rules.fire.model.character import Character, carrier_of
from rules.fire.queries.rescue import rescue_of
from rules.fire.queries.views import SeenScene, SeenSummary

_NAMED_ON_A_CARD = 4
_GROUPS_ON_A_CARD = 6
_NAMED_IN_A_RECAP = 12


def bystander_line(scene: SeenScene, bystanders: Sequence[Character], say: Words) -> str:
    """The one line that bystanders share: those in danger, then the safe, then the dead."""
    rescue = rescue_of(scene, bystanders)
    parts = _groups_in_danger(rescue.inside, scene, say)
    if rescue.safe:
        parts.append(say("people.safe", names=_bold_names(rescue.safe, say)))
    if rescue.dead:
        parts.append(say("people.dead", names=_bold_names(rescue.dead, say)))
    return "👥 " + " · ".join(parts)


def all_out_line(scene: SeenScene, say: Words) -> list[str]:
    """A line to say that nobody is known to be in danger. It reads the same whether or not anyone is hidden."""
    state = scene.state
    if not state.characters or state.round == 0 or state.out:
        return []
    rescue = rescue_of(scene, state.characters)
    if rescue.inside:
        return []
    if not rescue.safe:
        return [say("people.all_dead")]
    return [say("people.all_out_or_dead" if rescue.dead else "people.all_out")]


def rescue_lines(scene: SeenScene, story: SeenSummary, say: Words) -> list[str]:
    """The recap's verdict, and what became of the bystanders and of the players' characters."""
    bystanders = [character for character in scene.state.characters if character.bystander]
    players = [character for character in scene.state.characters if not character.bystander]
    rescue = rescue_of(scene, bystanders)
    party = rescue_of(scene, players)

    lines = []
    if bystanders:
        verdict = "rescue.won" if rescue.won else "rescue.lost"
        lines.append(say(verdict, saved=str(len(rescue.safe)), all=str(len(bystanders))))
    names_by_fate = {
        "rescue.saved": [_with_rescuer(character, story, say) for character in rescue.safe],
        "rescue.inside": _names(rescue.inside),
        "rescue.dead": _names(rescue.dead),
        "rescue.party_safe": [_with_rescuer(character, story, say) for character in party.safe],
        "rescue.party_inside": _names(party.inside),
        "rescue.party_dead": _names(party.dead),
    }
    for key, names in names_by_fate.items():
        if names:
            lines.append(say(key, names=some(names, _NAMED_IN_A_RECAP, say)))
    return lines


def _with_rescuer(character: Character, story: SeenSummary, say: Words) -> str:
    """Such as `Cook (by Boris)`; only the name, for one whom nobody carried or woke."""
    fortunes = story.people.get(character.id)
    if fortunes is None or not fortunes.rescuer:
        return plain(character.name)
    return say("rescue.by", name=plain(character.name), by=plain(fortunes.rescuer))


def _groups_in_danger(people: Sequence[Character], scene: SeenScene, say: Words) -> list[str]:
    """Name together those who fare alike, the worst off first. Whoever does not fit is only counted."""
    by_plight: dict[str, list[Character]] = {}
    for character in sorted(people, key=_worst_off_first):
        by_plight.setdefault(_plight(character, scene, say), []).append(character)

    parts: list[str] = []
    left_out = len(people)
    for plight, group in by_plight.items():
        part = f"{_bold_names(group, say)}: {plight}"
        if len(parts) == _GROUPS_ON_A_CARD or length("".join([*parts, part])) > LONGEST_LINE:
            break
        parts.append(part)
        left_out -= len(group)
    if left_out:
        parts.append(say("people.more", count=left_out))
    return parts


def _worst_off_first(character: Character) -> tuple[bool, ...]:
    """A sort key: the alight, then the unconscious, then any others who cannot act."""
    return not character.alight, character.conscious, character.can_act


def _plight(character: Character, scene: SeenScene, say: Words) -> str:
    """Where a living bystander is and how they fare, such as `kitchen, 2/4 hp, choking`."""
    parts = [whereabouts(character.at, scene.building, say)]
    if character.hp < character.sheet.hp:
        parts.append(say("cast.hp", hp=number(character.hp), most=str(character.sheet.hp)))
    if not character.conscious:
        parts.append(f"**{say(f'health.{character.health}')}**")
    if character.alight:
        parts.append(say("cast.alight"))
    if character.conscious and character.choking:
        parts.append(say("cast.choking"))
    if character.conscious and character.asleep:
        parts.append(say("cast.asleep"))
    if carrier := carrier_of(character, scene.state.characters):
        parts.append(say("cast.carried", by=plain(carrier.name)))
    return ", ".join(parts)


def _names(people: Sequence[Character]) -> list[str]:
    """Their names, safe to put in Markdown."""
    return [plain(character.name) for character in people]


def _bold_names(people: Sequence[Character], say: Words) -> str:
    """The first few names in bold, and a count of the rest."""
    return some([f"**{name}**" for name in _names(people)], _NAMED_ON_A_CARD, say)
