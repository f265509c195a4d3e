"""The people to be saved: the lines that bystanders share, and who was saved in the end."""

from collections.abc import Sequence

from bot.cards.card import some
from bot.cards.foes import foes_counted
from bot.cards.phrases import short_name, short_whereabouts
from bot.wording import Words
from bot.wording.text import plain
from rules.fire.model.character import Character
from rules.fire.model.rooms import proper_rooms
from rules.fire.queries.rescue import rescue_of
from rules.fire.queries.views import SeenScene, SeenSummary

_NAMED_ON_A_CARD = 2
_NAMED_IN_A_RECAP = 12


def bystander_lines(scene: SeenScene, bystanders: Sequence[Character], say: Words) -> list[str]:
    """Count the bystanders by how they fare, and name those who are worst off, wherever they lie."""
    if not bystanders:
        return []
    rescue = rescue_of(scene, bystanders)
    counts = {"safe": len(rescue.safe), "in_danger": len(rescue.inside), "dead": len(rescue.dead)}
    lines = [
        "👥 " + " · ".join(say(f"people.{fate}", count=count) for fate, count in counts.items() if count)
    ]
    plights = {
        "alight": [other for other in rescue.inside if other.alight],
        "dying": [other for other in bystanders if other.bleeds],
        "unconscious": [other for other in rescue.inside if not other.conscious],
        "choking": [other for other in rescue.inside if other.choking],
        "asleep": [other for other in rescue.inside if other.asleep],
        "inside": rescue.inside,
    }
    for plight, people in plights.items():
        if people:
            names = some([plain(short_name(other.name)) for other in people], _NAMED_ON_A_CARD, say)
            places = {short_whereabouts(other.at, scene.building, say) for other in people}
            where = f" · {places.pop()}" if len(places) == 1 else ""
            return [*lines, f"↳ {names}: {say(f'plight.{plight}')}{where}"]
    return lines


def is_everyone_out(scene: SeenScene) -> bool:
    """Whether play has begun, and nobody but foes is known to be in the fire's way, whether or not anyone is hidden."""
    people = [character for character in scene.state.characters if character.role != "foe"]
    return bool(people) and scene.state.round > 0 and not rescue_of(scene, people).inside


def all_out_line(scene: SeenScene, say: Words) -> list[str]:
    """A line to say that the fire can be ended, or searched further; none while there is anyone to save or fight."""
    state = scene.state
    if state.out:
        return [say("people.search_on")] if state.over and state.may_hide_people else []
    everyone_is_out = is_everyone_out(scene)
    if everyone_is_out and not any(other.alive for other in state.characters if other.role != "foe"):
        return [say("people.all_dead")]
    if state.has_fight:
        return []
    if everyone_is_out:
        return unsearched_line(scene, say, most=1) or [say("people.all_out")]
    # Those who are still searching are in danger themselves, and need to be told where to go on.
    in_danger = rescue_of(scene, state.characters).inside
    only_searchers = all(
        other.role != "bystander" and other.conscious for other in in_danger if other.role != "foe"
    )
    return (
        unsearched_line(scene, say, most=1)
        if only_searchers and state.round > 0 and state.has_players
        else []
    )


def unsearched_line(scene: SeenScene, say: Words, *, most: int) -> list[str]:
    """Name so many of the rooms that nobody has searched. No line if there is no reason to search any."""
    state = scene.state
    if not state.may_hide_people:
        return []
    firsts = [room.squares[0] for room in proper_rooms(scene.building)]
    names = [short_whereabouts(at, scene.building, say) for at in firsts if at not in state.searched]
    return [say("people.unsearched", rooms=some(names, most, say))] if names else []


def rescue_lines(scene: SeenScene, story: SeenSummary, say: Words, *, ended: bool) -> list[str]:
    """The verdict on a fire that is `ended`, and what became of the bystanders, the party and any foes."""
    bystanders = [character for character in scene.state.characters if character.role == "bystander"]
    players = [character for character in scene.state.characters if character.role == "player"]
    foes = [character for character in scene.state.characters if character.role == "foe"]
    rescue = rescue_of(scene, bystanders)
    party = rescue_of(scene, players)

    lines = []
    if scene.state.may_hide_people and not ended:
        lines.append(say("rescue.undecided"))
    elif bystanders:
        verdict = "rescue.won" if rescue.won else "rescue.lost"
        lines.append(say(verdict, saved=str(len(rescue.safe)), all=str(len(bystanders))))
    names_by_fate = {
        "rescue.saved": [_with_rescuer(character, story, say) for character in rescue.safe],
        "rescue.inside": [_with_place(character, scene, say) for character in rescue.inside],
        "rescue.dead": _names(rescue.dead),
        "rescue.party_safe": [_with_rescuer(character, story, say) for character in party.safe],
        "rescue.party_inside": [_with_health(character, say) for character in party.inside],
        "rescue.party_dead": _names(party.dead),
    }
    for key, names in names_by_fate.items():
        if names:
            lines.append(say(key, names=some(names, _NAMED_IN_A_RECAP, say)))
    return [*lines, foes_counted(foes, say)] if foes else lines


def _with_rescuer(character: Character, story: SeenSummary, say: Words) -> str:
    """Such as `Cook (by Boris)`; only the name, for one whom nobody carried or woke."""
    fortunes = story.people.get(character.id)
    if fortunes is None or not fortunes.rescuer:
        return _with_health(character, say)
    return say("rescue.by", name=_with_health(character, say), by=plain(fortunes.rescuer))


def _with_place(character: Character, scene: SeenScene, say: Words) -> str:
    """Such as `Cook (pantry)`."""
    return f"{_with_health(character, say)} ({short_whereabouts(character.at, scene.building, say)})"


def _with_health(character: Character, say: Words) -> str:
    """Someone's name, and a word if they are still dying."""
    name = plain(character.name)
    return f"{name} 🩸 {say('health.dying')}" if character.bleeds else name


def _names(people: Sequence[Character]) -> list[str]:
    """Their names, safe to put in Markdown."""
    return [plain(character.name) for character in people]
