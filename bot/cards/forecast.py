"""Where a fire will probably be."""

from fractions import Fraction
from math import inf

from bot.cards.card import Card, fields_of, fitted, picture
from bot.cards.characters import unfound_note
from bot.cards.phrases import place_names, where_is
from bot.pictures.framing import whole_framing
from bot.pictures.map import heat_map
from bot.views import FireView
from bot.wording import Words
from bot.wording.places import words_at
from bot.wording.text import plain
from rules.fire.model.character import Character
from rules.fire.model.grid import reading_order
from rules.fire.model.scene import State
from rules.fire.model.size import size_of
from rules.fire.queries.forecast import Forecast, Threat
from rules.fire.queries.places import flames_of
from rules.fire.queries.views import SeenScene
from rules.fire.queries.water import gallons_needed

# The fewest runs that support any chance. What happens 1 time in 10 is missed by 30 runs in only 4% of forecasts.
FEWEST_RUNS = 30
COLOUR = 0x9B59B6

_ROOM_FOR_THREATS = 3000
_EVEN_CHANCE = Fraction(1, 2)
_GOOD_CHANCE = Fraction(9, 10)


def forecast_card(fire: FireView, forecast: Forecast, say: Words) -> Card:
    """What will probably happen if nobody acts: the likely size, the threats and the water needed."""
    say = words_at(fire.scene, say)
    if forecast.runs < FEWEST_RUNS:
        return _too_few_runs_card(fire, forecast, say)
    scene = fire.scene
    low, _, high = forecast.squares
    lines = [
        say("forecast.range", low=str(low), high=high, round=str(scene.state.round + forecast.rounds)),
        say("forecast.out", chance=percent(forecast.out)),
        say("forecast.collapse", beams=percent(forecast.beams), ceiling=percent(forecast.ceiling)),
        _water_line(scene.state, say),
        *unfound_note(scene, say),
    ]
    threats = fitted(_threat_lines(scene, forecast, say), _ROOM_FOR_THREATS, say, more="more")

    framing = whole_framing(scene.building, [*forecast.caught, *flames_of(scene)])
    likely_caught = [square for square, chance in forecast.caught.items() if chance >= 0.5]
    squares = place_names(sorted(likely_caught, key=reading_order), most=60, say=say)
    alt = say("alt.forecast", squares=squares or "—")
    return Card(
        say("forecast.headline", rounds=forecast.rounds, outlook=_likely_size(forecast, say)),
        title=plain(fire.name),
        description="\n".join(lines),
        fields=fields_of(say("forecast.characters"), threats),
        footer=say("forecast.runs", count=forecast.runs),
        colour=COLOUR,
        files=[picture("forecast", alt, lambda: heat_map(scene, fire.art, framing, forecast.caught, say))],
    )


def _too_few_runs_card(fire: FireView, forecast: Forecast, say: Words) -> Card:
    """Admit that too little is known. It gives one run as an example, but no chances, and so no heat map."""
    state = fire.scene.state
    _, middle_run, _ = forecast.squares
    lines = [say("forecast.too_few_runs", count=forecast.runs, needed=str(FEWEST_RUNS))]
    if forecast.rounds > 1:
        lines.append(say("forecast.look_nearer"))
    lines.append(say("forecast.one_run", count=middle_run, round=str(state.round + forecast.rounds)))
    lines.append(_water_line(state, say))
    return Card(
        say("forecast.unknown", rounds=forecast.rounds),
        title=plain(fire.name),
        description="\n".join(lines),
        colour=COLOUR,
    )


def _likely_size(forecast: Forecast, say: Words) -> str:
    """The largest fire's size with its own squares, and then those of all the fires if they are more."""
    size = size_of(forecast.largest)
    if size is None:
        return say("forecast.none")
    largest = say("forecast.size", size=say(f"size.{size.name}"), count=forecast.largest)
    _, in_all, _ = forecast.squares
    return say("forecast.in_all", outlook=largest, count=in_all) if in_all > forecast.largest else largest


def _water_line(state: State, say: Words) -> str:
    """How much water would put the fire out now. It is calculated, and owes nothing to the runs."""
    return say(
        "forecast.water_several" if state.lesser_fires else "forecast.water",
        even=gallons_needed(state, _EVEN_CHANCE),
        sure=gallons_needed(state, _GOOD_CHANCE),
    )


def _threat_lines(scene: SeenScene, forecast: Forecast, say: Words) -> list[str]:
    """When smoke and flames reach each living character, beginning with those whom the flames reach first."""

    def rounds_until_flames(character: Character) -> float:
        threat = forecast.flames.get(character.id)
        return threat.rounds if threat else inf

    living = [character for character in scene.state.characters if character.alive and not character.has_fled]
    lines = []
    for character in sorted(living, key=rounds_until_flames):
        parts = [f"**{plain(character.name)}**", where_is(character, scene.building, say)]
        if character.hidden:
            parts.append(say("cast.hidden"))
        smoke = _threat(forecast.smoke.get(character.id), say)
        flames = _threat(forecast.flames.get(character.id), say)
        parts.append(say("forecast.threat", smoke=smoke, flames=flames))
        lines.append(" · ".join(parts))
    return lines


def _threat(threat: Threat | None, say: Words) -> str:
    """Such as `40%, in about 6 rounds`."""
    if threat is None:
        return say("forecast.never")
    return say("forecast.arrives", chance=percent(threat.chance), rounds=threat.rounds)


def percent(chance: float) -> str:
    """Write a chance as a whole percentage, since a few hundred runs are good for no more."""
    if 0 < chance <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
