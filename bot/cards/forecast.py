"""Where a fire will probably be."""

from fractions import Fraction

from bot.cards.card import Card, fields_of, fitted, picture
from bot.cards.characters import unfound_note
from bot.cards.phrases import place_names, where_is
from bot.pictures.map import heat_map
from bot.pictures.view import whole_view
from bot.store.records import Fire
from bot.wording import Words
from bot.wording.places import about
from bot.wording.text import plain
from rules.fire import Forecast, Threat, flames_of, gallons_needed, reading_order, size_of

_COLOUR = 0x9B59B6


def forecast_card(fire: Fire, seen: Forecast, say: Words) -> Card:
    """What the forecast saw if nobody acts: the likely size, the threats and the water needed."""
    say = about(fire.scene.building, say)
    scene, state = fire.scene, fire.scene.state
    low, likely, high = seen.squares
    size = size_of(seen.largest)
    outlook = (
        say("forecast.size", size=say(f"size.{size.name}"), count=seen.largest)
        if size
        else say("forecast.none")
    )
    if likely > seen.largest:
        outlook = say("forecast.in_all", outlook=outlook, count=likely)
    even, sure = (gallons_needed(state, chance) for chance in (Fraction(1, 2), Fraction(9, 10)))
    lines = [
        say("forecast.range", low=str(low), high=high, round=str(state.round + seen.rounds)),
        say("forecast.out", chance=_percent(seen.out)),
        say("forecast.collapse", beams=_percent(seen.beams), ceiling=_percent(seen.ceiling)),
        say("forecast.water_several" if state.lesser_fires else "forecast.water", even=even, sure=sure),
        *unfound_note(scene, say),
    ]
    living = [character for character in state.characters if character.alive]
    living.sort(key=lambda it: seen.flames[it.id].rounds if it.id in seen.flames else seen.rounds + 1)
    threats = [
        f"**{plain(it.name)}** · {where_is(it, scene.building, say)} · "
        + f"{say('cast.hidden')} · " * it.hidden
        + say(
            "forecast.threat",
            smoke=_threat(seen.smoke.get(it.id), say),
            flames=_threat(seen.flames.get(it.id), say),
        )
        for it in living
    ]
    view = whole_view(scene.building, [*seen.caught, *flames_of(scene)])
    likely_caught = sorted((at for at, chance in seen.caught.items() if chance >= 0.5), key=reading_order)
    alt = say("alt.forecast", squares=place_names(likely_caught, 60, say) or "—")
    return Card(
        say("forecast.headline", rounds=seen.rounds, outlook=outlook),
        title=plain(fire.name),
        description="\n".join(lines),
        fields=fields_of(say("forecast.characters"), fitted(threats, 3000, say, "more")),
        footer=say("forecast.runs", count=seen.runs),
        colour=_COLOUR,
        files=[picture("forecast", alt, lambda: heat_map(scene, fire.art, view, seen.caught, say))],
    )


def _percent(chance: float) -> str:
    """Whole figures: a few hundred runs are good for no more."""
    return "<1%" if 0 < chance < 0.005 else f"{chance:.0%}"


def _threat(threat: Threat | None, say: Words) -> str:
    if threat is None:
        return say("forecast.never")
    return say("forecast.arrives", chance=_percent(threat.chance), rounds=threat.rounds)
