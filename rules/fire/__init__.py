"""Building fires. Armour class ascends here: 10 is unarmoured, and higher is better.

These names are all that the bot may use of the fire. Only those that `rules` itself offers are public.
"""

from rules.fire.actions.characters import join, leave, revise
from rules.fire.actions.doors import doors_of, swing_door
from rules.fire.actions.dousing import GALLONS_PER_BUCKET, douse, stop_bucket_line
from rules.fire.actions.editing import (
    USUAL,
    Figures,
    kindle,
    light,
    place_objects,
    rebuild,
    remove_objects,
    set_barriers,
    snuff,
)
from rules.fire.actions.extinguishing import beat_out, jump_into_water, roll_on_the_ground
from rules.fire.actions.movement import move
from rules.fire.actions.turns import finish_turn, require_conscious, set_options
from rules.fire.engine.attacks import AUTO, Target
from rules.fire.engine.round import MOST_ROUNDS, Halt, play_rounds
from rules.fire.engine.working_state import Outcome, smoke_of
from rules.fire.model import events
from rules.fire.model.building import DOOR, GROUND, WINDOW, Barrier, Building, Tile, plain_room
from rules.fire.model.character import MOST_ITEMS, Armor, Character, Item, Sheet, name_key
from rules.fire.model.events import Event, Moved
from rules.fire.model.grid import (
    FEET_PER_SQUARE,
    LARGEST_MAP,
    OUTSIDE,
    STRAIGHT,
    Edge,
    Square,
    beside,
    by_distance,
    column_name,
    edge_between,
    edges_of,
    is_edge,
    middle,
    position,
    reading_order,
    rectangle,
    sides_of,
    square_at,
    steps_between,
)
from rules.fire.model.materials import FUELS, Material, ObjectKind
from rules.fire.model.scene import Agent, Collapse, Dousing, Object, Pace, Scene, State
from rules.fire.model.size import ROUNDS_PER_MINUTE, SIZES, attack_bonus, challenge_rating, size_of
from rules.fire.model.summary import Summary, continued, fates_in_order
from rules.fire.model.validation import unsound_part
from rules.fire.queries.forecast import Forecast, Threat, forecast, gallons_needed, one_future
from rules.fire.queries.outlook import CollapseOutlook, Hazard, collapse_outlook, hazards_ahead
from rules.fire.queries.places import (
    Choices,
    PlaceWord,
    flames_of,
    neighbours_of,
    place_to_light,
    reach_of,
    safest_of,
    spot_in,
    squares_called,
)
from rules.fire.queries.replay import replay
from rules.fire.queries.stall import stall_of

__all__ = [
    "AUTO",
    "DOOR",
    "FEET_PER_SQUARE",
    "FUELS",
    "GALLONS_PER_BUCKET",
    "GROUND",
    "LARGEST_MAP",
    "MOST_ITEMS",
    "MOST_ROUNDS",
    "OUTSIDE",
    "ROUNDS_PER_MINUTE",
    "SIZES",
    "STRAIGHT",
    "USUAL",
    "WINDOW",
    "Agent",
    "Armor",
    "Barrier",
    "Building",
    "Character",
    "Choices",
    "Collapse",
    "CollapseOutlook",
    "Dousing",
    "Edge",
    "Event",
    "Figures",
    "Forecast",
    "Halt",
    "Hazard",
    "Item",
    "Material",
    "Moved",
    "Object",
    "ObjectKind",
    "Outcome",
    "Pace",
    "PlaceWord",
    "Scene",
    "Sheet",
    "Square",
    "State",
    "Summary",
    "Target",
    "Threat",
    "Tile",
    "attack_bonus",
    "beat_out",
    "beside",
    "by_distance",
    "challenge_rating",
    "collapse_outlook",
    "column_name",
    "continued",
    "doors_of",
    "douse",
    "edge_between",
    "edges_of",
    "events",
    "fates_in_order",
    "finish_turn",
    "flames_of",
    "forecast",
    "gallons_needed",
    "hazards_ahead",
    "is_edge",
    "join",
    "jump_into_water",
    "kindle",
    "leave",
    "light",
    "middle",
    "move",
    "name_key",
    "neighbours_of",
    "one_future",
    "place_objects",
    "place_to_light",
    "plain_room",
    "play_rounds",
    "position",
    "reach_of",
    "reading_order",
    "rebuild",
    "rectangle",
    "remove_objects",
    "replay",
    "require_conscious",
    "revise",
    "roll_on_the_ground",
    "safest_of",
    "set_barriers",
    "set_options",
    "sides_of",
    "size_of",
    "smoke_of",
    "snuff",
    "spot_in",
    "square_at",
    "squares_called",
    "stall_of",
    "steps_between",
    "stop_bucket_line",
    "swing_door",
    "unsound_part",
]
