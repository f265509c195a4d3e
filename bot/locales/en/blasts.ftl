# Spells, flasks and arrows.
command-fire-blast = A fireball, a flask or another blast
    .with-option = The spell or flask
    .at-option = A square, a room or a character
    .damage-option = Its dice, if not the usual
command-fire-shoot = Shoot arrows at someone, or at the building
    .at-option = A character, to hit people; a room, the roof or squares, to hit the building
    .distance-option = The range, if the shooter is off the map
    .damage-option = Default: 1d6
    .shots-option = How many, up to 100
option-dc = Of the Reflex save. Default: 14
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
    .round = the squares round { $at }
# These end the line of a blast or a volley.
blast-did =
    .hits = { $count } on the mark
    .strays = **{ $count } astray into someone else**
    .misses = { $count } { $count ->
            [one] hits
           *[other] hit
        } nobody
    .arrows = { $count } { $count ->
            [one] lies
           *[other] lie
        } burning
    .lost = { $count } lost
    .caught = 🔥 { count-squares } { $count ->
            [one] catches
           *[other] catch
        }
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
    .chilled = a fire is one creature, and takes { $damage } once (× 1½)
    .oil_burns = the oil burns: smother it before the next round
    .oil_lies = the oil lies unlit
    .scorched = no square catches
    .building = only the building is hit: to shoot at people, name one of them
landed =
    .lies = The { $object } comes down on { $at }
    .lost = The { $object } is lost at { $at }
chilled = ❄️ The fire at { $at } takes { $damage } (× 1½), once for all its squares
seared-entry = { $at } ({ $working }; { $hp } hp left)
oil-burns = The oil at { $at } burns on
    .away = The oil at { $at } burns away

# These follow a character's name.
arrow =
    .aimed = aimed roll { $roll }
    .band = band { $low }…{ $high }
    .armour = { $roll } + descending AC { $ac } = { $total }, { $mark }
    .converted = { $roll } + { $ac } (AC { $ascending }, or { $ac } descending) = { $total }, { $mark }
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

refusal-blast-unused = That one has no use for `{ $option }`. Leave it out.
refusal-blast-needs-damage = Give its `damage`, such as `3d6`.
refusal-blast-one-storey = A blast stays on one storey. Name a place on one of them.
refusal-blast-too-wide = A blast can fill at most { $limit } squares.
refusal-blast-dice = That would roll over { $limit } dice, since each square or arrow rolls its own. Use fewer.
refusal-gm-blasts = Only the GM can make up a blast, or widen one.
refusal-gm-blasts-harder = A player can go up to { $count }d{ $sides } with that. Ask the GM for more.
refusal-gm-shoots = A player can shoot up to { $shots } arrows, for at most { $limit } damage each. Ask the GM for more.
refusal-cone-needs-caster = A cone starts from someone on the map. Name them with `by`.
refusal-cone-needs-way = Aim the cone at another square of the caster's own storey.
refusal-no-clear-line = A wall, a floor, or a shut door or window is in the way ({ $text }).
refusal-not-to-be-shot = Choose another target: someone else, who is alive and in plain sight.
refusal-one-target = Aim at one character. Those standing with them are the group.
refusal-range-is-known = { $name } is on the map, which gives the range. Leave out `distance`.
refusal-alight-already = { $name } is already alight.
refusal-alight-not = { $name } is not alight.
refusal-alight-cannot = { $name } cannot catch fire: the dead are not played, and deep water puts it out.
refusal-gm-lights = Only the GM can set someone alight or put them out like that. `/character extinguish` rolls for it.
refusal-unlit-needs-no-place = With nothing lit yet there is no use for `at`. Leave it out.

help-encounter =
    Bandits fire the inn while its guests sleep. Each step is one command, and one undo.

    1. `/fire start scene:inn people:True source:none` lays out the inn and its sleepers, with nothing lit.
    2. `/character join name:Boris at:E1 hp:30` and `/character join name:Mira at:F1 hp:30` stand in the yard; `/character join name:Bandit at:L1` faces them.
    3. `/fire shoot at:roof shots:4 flaming:True` sticks arrows in the thatch.
    4. `/fire shoot at:Boris by:Bandit bonus:4 shots:3` may stray into Mira. For archers off the map, give `distance` in place of `by`.
    5. `/fire blast with:fireball at:Bandit by:Mira` rolls every save, square and door. `/character leave name:Bandit` then keeps him out of the count of those saved.
    6. Press **Next round**, and **Move** in to search the rooms. Wake the guests, or carry them out.

    💥 `/fire blast` also has burning hands, flasks, torches and spells of cold. `damage` and `dc` are the caster's own.
    🛢️ Burning oil lights even planks at the next round, unless someone smothers it. A torch lights only straw, thatch and oil.
