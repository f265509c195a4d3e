"""How a party would fare in a scene."""

from collections.abc import Sequence

from bot.cards.card import Card, fields_of, some
from bot.cards.forecast import COLOUR, FEWEST_RUNS, percent
from bot.cards.phrases import short_name, where_is, whereabouts, write_sheet
from bot.views import FireView
from bot.wording import Words
from bot.wording.places import words_at
from bot.wording.text import plain
from rules.fire.model.building import Building
from rules.fire.model.character import Character
from rules.fire.model.grid import OUTSIDE, Square
from rules.fire.queries.views import SeenScene
from rules.fire.rehearsal.game import ROUNDS, Ending
from rules.fire.rehearsal.party import foes_stand
from rules.fire.rehearsal.staging import Stage
from rules.fire.rehearsal.verdict import Loss, Verdict, verdict_on

_MOST_LOSSES = 3
_MOST_NAMES = 8


def rehearsal_card(fire: FireView, party: int, stage: Stage, endings: Sequence[Ending], say: Words) -> Card:
    """How many are saved, how often a hero is lost, who is lost and where, and who played.

    The `stage` was made from this view of the `fire`, for a `party` of the size that was asked for.
    """
    scene = fire.scene
    say = words_at(scene, say)
    who_played = fields_of(say("rehearsal.party"), _party_lines(scene, party, stage, say))
    if len(endings) < FEWEST_RUNS:
        return Card(
            say("rehearsal.unknown"),
            title=plain(fire.name),
            description="\n".join(_too_few_lines(scene, endings, say)),
            fields=who_played,
            colour=COLOUR,
        )
    verdict = verdict_on(stage, endings)
    losses = [_loss_line(scene, loss, say) for loss in verdict.losses[:_MOST_LOSSES]]
    return Card(
        _headline(scene, stage, verdict, say),
        title=plain(fire.name),
        description="\n".join(_outcome_lines(scene, stage, verdict, say)),
        fields=[*fields_of(say("rehearsal.losses"), losses), *who_played],
        footer=say("rehearsal.played", count=verdict.games),
        colour=COLOUR,
    )


def _headline(scene: SeenScene, stage: Stage, verdict: Verdict, say: Words) -> str:
    """Such as `A party of 4 saves 7 of 10, and loses a hero in 1 game of 5.`"""
    size = len(stage.party)
    if verdict.any_hero_lost:
        cost = say("rehearsal.loses", size=size, often=_how_often(verdict.any_hero_lost, say))
    else:
        cost = say("rehearsal.loses_none", size=size)
    party = say("rehearsal.of_size", size=size)
    if people := _bystanders(scene):
        saved = str(round(verdict.saved))
        return say("rehearsal.saves", party=party, saved=saved, all=str(len(people)), cost=cost)
    if not foes_stand(scene):
        return say("rehearsal.escapes", party=party, cost=cost)
    if not verdict.fight_won:
        return say("rehearsal.never_wins", party=party, cost=cost)
    return say("rehearsal.wins", party=party, often=_how_often(verdict.fight_won, say), cost=cost)


def _how_often(chance: float, say: Words) -> str:
    """A chance above nothing, as games: `in 3 games of 10`, or for something rarer `in 1 game of 25`."""
    if chance == 1:
        return say("how-often.always")
    if chance >= 0.95:
        return say("how-often.nearly_always")
    if chance > 0.25:
        return say("how-often", count=round(10 * chance), of="10")
    return say("how-often", count=1, of=str(round(1 / chance)))


def _outcome_lines(scene: SeenScene, stage: Stage, verdict: Verdict, say: Words) -> list[str]:
    """The chances of what this scene has to offer: a rescue, a fight, and the party's own fate."""
    lines = []
    if people := _bystanders(scene):
        fewest, most = verdict.saved_range
        lines.append(say("rehearsal.rescue", chance=percent(verdict.rescue_won)))
        if fewest < most:
            lines.append(say("rehearsal.range", fewest=str(fewest), most=str(most)))
        if dead := sum(not person.alive for person in people):
            lines.append(say("rehearsal.dead_already", count=str(dead)))
    if foes_stand(scene):
        lines.append(say("rehearsal.fight", chance=percent(verdict.fight_won)))
    if verdict.worst_place:
        where = _room_or_outdoors(verdict.worst_place, scene.building, say)
        lines.append(say("rehearsal.hero_lost", chance=percent(verdict.any_hero_lost), where=where))
    if verdict.whole_party_lost and len(stage.party) > 1:
        lines.append(say("rehearsal.party_lost", chance=percent(verdict.whole_party_lost)))
    at_risk = [
        f"{_name(scene.character(who))} {percent(chance)}"
        for who, chance in verdict.heroes_lost.items()
        if who in stage.players
    ]
    if at_risk and len(stage.party) > 1:
        lines.append(say("rehearsal.at_risk", names=some(at_risk, _MOST_LOSSES, say)))
    lines.append(say("rehearsal.lasts", rounds=verdict.rounds))
    if verdict.unfinished:
        lines.append(say("rehearsal.unfinished", chance=percent(verdict.unfinished), rounds=ROUNDS))
    return lines


def _room_or_outdoors(at: Square, building: Building, say: Words) -> str:
    where = whereabouts(at, building, say)
    return where if at == OUTSIDE or at in building.room_of else say("rehearsal.outdoors", at=where)


def _loss_line(scene: SeenScene, loss: Loss, say: Words) -> str:
    """A bystander, how often they are not saved, and where they are now."""
    person = scene.character(loss.who)
    parts = [f"**{plain(person.name)}**: {percent(loss.chance)}", where_is(person, scene.building, say)]
    if not loss.found:
        parts.append(say("rehearsal.unfound"))
    return " · ".join(parts)


def _party_lines(scene: SeenScene, party: int, stage: Stage, say: Words) -> list[str]:
    """Who played, with what figures and from where, and how."""
    players = [scene.character(who) for who in stage.players]
    lines = []
    if players:
        key = "rehearsal.more_players" if len(players) > party else "rehearsal.players"
        lines.append(say(key, names=_names(players, say), party=str(party)))
    unarmed = [player for player in players if not player.sheet.is_armed]
    if unarmed and foes_stand(scene):
        lines.append(say("rehearsal.unarmed", names=_names(unarmed, say)))
    if stage.stand_ins:
        hero = stage.scene.character(stage.stand_ins[0])
        sheet = write_sheet(hero.sheet, say, most_items=None)
        lines.append(say("rehearsal.stand_ins", count=len(stage.stand_ins), sheet=sheet))
        key = "rehearsal.start" if scene.state.entrance else "rehearsal.start_unset"
        lines.append(say(key, where=whereabouts(hero.at, scene.building, say)))
    lines.append(say("rehearsal.tactics"))
    return lines


def _too_few_lines(scene: SeenScene, endings: Sequence[Ending], say: Words) -> list[str]:
    """Admit that too little is known. The first game is told as an example, but no chances are given."""
    game = endings[0]
    facts = []
    if people := _bystanders(scene):
        facts.append(say("rehearsal.one_saved", saved=str(game.saved), all=str(len(people))))
    if foes_stand(scene):
        facts.append(say("rehearsal.one_won" if game.fight_won else "rehearsal.one_not_won"))
    facts.append(say("rehearsal.one_fallen", count=str(len(game.fallen))))
    return [
        say("rehearsal.too_few", count=len(endings), needed=str(FEWEST_RUNS)),
        say("rehearsal.one_game", facts=" · ".join(facts)),
    ]


def _bystanders(scene: SeenScene) -> list[Character]:
    return [character for character in scene.state.characters if character.role == "bystander"]


def _names(characters: Sequence[Character], say: Words) -> str:
    return some([_name(character) for character in characters], _MOST_NAMES, say)


def _name(character: Character) -> str:
    return plain(short_name(character.name))
