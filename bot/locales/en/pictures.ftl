# The font has no emoji or arrows.
legend =
    .flame = burning
    .scorch = scorched
    .burnt = burnt out
    .changed = just changed
    .smoke = smoke
    .rubble = fallen ceiling
    .furniture = furniture
    .lamp = lamp
    .stairs = stairs out
    .stairs_up = stairs up
    .stairs_down = stairs down
    .stairs_both = stairs up and down
    .hole = hole
    .air = open air
    .rafters = can burn overhead
    .thatch = thatch
    .torch = torch
    .moderate_wind = wind
    .strong_wind = strong wind
    .straw = { material.straw }
    .oil = { material.oil }
    .dry = { material.dry }
    .plank = { material.plank }
    .timber = { material.timber }
    .stone = { material.stone }
    .iron = { material.iron }
    .glass = { material.glass }
    .water = water
    .stone_wall = solid stone
    .timber_wall = solid timber
    .stone_edge = stone wall
    .timber_edge = wooden wall
    .door = shut door
    .open_door = open door
    .window = window
    .open_window = open window
chart =
    .odds = Chances by distance
    .feet = feet
    .this_shot = this shot, { $feet } ft
    .shortcut = shortcut from { $feet } ft
    .hopeless = hopeless from { $feet } ft (shortcut off)
    .on_target = On target
    .stray_check = Stray check
    .ally_hit = Ally hit
    .squares = Squares burning
    .hp = The fire's hit points
    .round = round
storey-caption = { $side ->
        [down] { $depth ->
            [1] Cellar
           *[other] Cellar { $depth }
        }
       *[up] { $storey ->
            [0] Ground floor
            [1] Upstairs
           *[other] Floor { $storey }
        }
    }
film-caption = Round { $round } · { $count ->
        [one] 1 square
       *[other] { $count } squares
    } burning
alt =
    .shot = A ruler of the twenty results, in zones, with the roll marked. { $verdict }
    .odds = A chart of each outcome's chance over distance. At this distance: { $verdict }
    .map = The map of the fire. { $state }. Burning: { $burning }.
    .forecast = A heat map of the building. More likely than not to have caught: { $squares }.
    .film = The fire from beginning to end, animated. { $verdict }
    .recap = Two charts by round: the squares burning, and the fire's hit points.
