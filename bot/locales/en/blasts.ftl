# Spells, flasks and arrows.
command-fire-blast = A fireball, a flask or another blast
    .with-option = The spell or flask
    .at-option = A square, a room or a character
    .damage-option = Its damage dice, if not the usual ones
command-fire-shoot = Shoot arrows at someone, or at the building
    .at-option = A character, to hit people; a room, the roof or squares, to hit the building
    .distance-option = The range, if the shooter is off the map
    .bonus-option = The bonus to hit. Default: the sheet's bow, or +0
    .damage-option = Default: the sheet's bow, or 1d6
    .shots-option = How many, up to 100
option-dc = The save's DC. Default: 14, or a plain saving throw where your system has no DCs
    .name = dc
option-radius = Such as 10 ft or 3 m
    .name = radius
option-flaming = 1d6 more, and lights straw, thatch and oil
option-alight = GM: set them alight, or put them out

blast =
    .fireball = fireball
    .burning_hands = burning hands
    .alchemists_fire = alchemist's fire
    .oil = a flask of oil
    .torch = a torch
    .ice_storm = ice storm
    .cone_of_cold = cone of cold
    .fire = other fire
    .cold = other cold
blasted = { $what } at { $at }
    .lights = it lights (d100: { $die })
    .fails = it fails to light (d100: { $die })
loosed = { $count ->
        [1] an arrow
       *[other] { $count } arrows
    } at { $at }
    .flaming = { $count ->
            [1] a flaming arrow
           *[other] { $count } flaming arrows
        } at { $at }
    .aim = { $feet } ft, { $bonus }
    .outside = those outside
    .round = the squares around { $at }
# These end the line of a blast or a volley.
blast-did =
    .hits = { $count } on target
    .strays = **{ $count } { $count ->
            [one] strays
           *[other] stray
        } into someone else**
    .misses = { $count } { $count ->
            [one] miss
           *[other] misses
        }
    .arrows = { $count } { $count ->
            [one] lands and burns
           *[other] land and burn
        }
    .lost = { $count } lost
    .caught = 🔥 { count-squares } { $count ->
            [one] catches
           *[other] catch
        } fire
    .broken = { $count } { $count ->
            [one] door, window or wall gives
           *[other] doors, windows or walls give
        } way
    .objects = { $count } { $count ->
            [one] object
           *[other] objects
        } alight
    .put_out = 💧 { count-squares } put out
    .objects_out = { $count } { $count ->
            [one] object
           *[other] objects
        } put out
    .chilled = the whole fire takes { $damage } damage (cold counts × 1½)
    .oil_burns = the oil burns: smother it before the next round
    .oil_lies = the oil lies unlit
    .scorched = no square catches fire
    .building = only the building is hit: to shoot at people, name one of them
landed =
    .lies = The { $object } comes down on { $at }
    .lost = The { $object } is lost at { $at }
chilled = ❄️ The whole fire at { $at } takes { $damage } damage (cold counts × 1½)
seared-entry = { $at } ({ $working }; { $hp } hp left)
oil-burns = The oil at { $at } burns on
    .away = The oil at { $at } burns away

# These follow a character's name.
arrow =
    .aimed = aimed roll { $roll }
    .band = strays on { $low }…{ $high }
    .armour = { $roll } + descending AC { $ac } = { $total } vs 20, { $mark }
    .converted = { $game ->
            [articles] { $roll } + { $ac } (AC { $ascending }, or { $ac } descending) = { $total } vs 20, { $mark }
           *[other] { $roll } vs AC { $ascending }, { $mark }
        }
    .hits = a hit
    .stopped = no hit
    .own = an arrow
    .stray = a stray arrow
    .smoke = { $arrow } is lost in the smoke (d100: { $die })
arrow-course =
    .on_target = on target
    .stray = strays to them
    .fumble = a fumble turns it on them
    .shortcut = at hopeless range, it comes to them
    .miss = a clean miss
    .loosed = loosed at the group, it comes to them

refusal-blast-unused = That blast does not use `{ $option }`. Leave it out.
refusal-blast-needs-damage = That blast has no dice of its own. Give `damage`, such as `3d6`.
refusal-blast-one-storey = A blast cannot cover two storeys. Aim it at a place on just one.
refusal-blast-too-wide = A blast can fill at most { $limit } squares. Give a smaller `radius` or a smaller place.
refusal-blast-dice = Each square or arrow rolls its own damage, and that comes to over { $limit } dice. Use fewer dice, or fewer targets.
refusal-gm-blasts = Only the GM can make up a blast, or widen one. Choose a named spell or flask, and leave out `radius`.
refusal-gm-blasts-harder = A player can roll up to { $count }d{ $sides } for that blast. Ask the GM for more.
refusal-gm-shoots = A player can shoot up to { $shots } arrows, for at most { $limit } damage each. Ask the GM for more.
refusal-cone-needs-caster = A cone starts from someone on the map. Name them with `by`.
refusal-cone-needs-way = A cone needs a direction. Aim it at another square on the caster's storey.
refusal-no-clear-line = A wall, a floor, or a shut door or window is in the way ({ $text }). Move, or aim at something in plain sight.
refusal-not-to-be-shot = The target must be someone else, alive and in plain sight. Choose another.
refusal-one-target = Aim at one character. The shot may stray into those who stand with them.
refusal-range-is-known = { $name } is on the map, so I know the range. Leave out `distance`.
refusal-alight-already = { $name } is already alight.
refusal-alight-not = { $name } is not alight.
refusal-alight-cannot = { $name } is dead or in deep water, and cannot catch fire.
refusal-gm-lights = Only the GM can set someone alight or put them out without a roll. To roll for it, use `/character extinguish`.
refusal-unlit-needs-no-place = `at` says where the fire starts, but you chose to light nothing yet. Leave out `at` or `source`.
