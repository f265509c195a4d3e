# What happens to a character follows their name, and is joined to the rest with semicolons.
event =
    .lit = 🔥 Lit: { $list }
    .resumed = 📦 The scene is restored from an export.
    .scorched = { $at } takes { $damage } damage ({ $working }), { $hp } hp left
    .caught = 🔥 { $count ->
            [one] Catches
           *[other] Catch
        } fire: { $list }
    .burnt_out = ⬛ { $count ->
            [one] Burns
           *[other] Burn
        } out: { $list }
    .gave_way = 💥 The { $barrier } at { $at } gives way
    .gave_way_beside = 💥 The { $barrier } at { $at } falls as { $beside } burns out
    .put_out = 💧 Put out: { $list }
    .object_damaged = The { $object } at { $at } takes { $damage } damage as it burns (1d6: { $die }), { $left }
    .object_damaged_hit = The { $object } at { $at } takes { $damage } damage (1d6: { $die }), { $left }
    .object_caught = 🔥 Set alight: { $list }
    .object_put_out = 💧 The { $object } at { $at } is put out
    .resized_up = 📈 The fire is now **{ $size }**
    .resized_down = 📉 The fire shrinks to **{ $size }**
    .went_out = 💧 **The fire goes out**
    .ceiling_rolled = The ceiling holds: { $room } (d100: { $die })
    .ceiling_rolled_fell = 💥 **The ceiling falls: { $room }** (d100: { $die })
    .doused = 💧 **{ $who }**: { $what } on { $at }
    .door_moved_open = 🚪 **{ $who }** opens the { $barrier } at { $at }
    .door_moved_shut = 🚪 **{ $who }** shuts the { $barrier } at { $at }
    .edited = ✏️ The GM changes { $list }: { $to }
    .stood_in_fire = ends the turn in the flames, which always hit
    .beam_rolled = no beam falls (d100: { $die })
    .beam_rolled_fell = 🪵 a beam falls (d100: { $die })
    .saved = { $save } { $roll } { save-against } { $mark }
    .hurt = **{ $damage } damage** from { $cause }
    .hurt_nonlethal = **{ $damage } nonlethal** from { $cause }
    .healed = heals { $amount } hp
    .item_burned = { $item } takes { $damage } damage
    .item_burned_gone = { $item } is destroyed
    .moved = moves { $route } ({ $feet } ft)
    .moved_carried = is carried by { $by }, { $route }
    .joined = joins ({ $at }) with { $sheet }
    .revised = now has { $sheet } ({ $at })
    .found = comes out of hiding at { $at }
    .found_by = is found at { $at } by { $by }
    .renamed = is now called { $name }
    .renamed_swapping = swaps names with { $name }
    .placed = is put at another place: { $at }
    .uncovered = 🗝️ A secret room comes to light at { $at }
    .left = leaves the scene
    .finished = is done for this round
    .helped = 🧯 tries to put out **{ $whom }** with { $what }
    .roused = wakes { $whom }
    .broke_out = 🔥 **A new fire** breaks out at { $at }
    .merged = 🔥 **Fires meet** and become one
    .holed = 🕳️ A hole opens at { $list }
    .holed_embers = 🕳️ A hole opens at { $list }, and embers fall on { $embers }
    .spark = ✨ A spark flies from { $start } and lies glowing on { $at }
    .spark_dies = A spark from { $start } dies on { $at }
    .spark_lost = A spark from { $start } blows off the map
    .wind_set = 🌬️ Wind: **{ $wind }**. A Huge fire that is open to the air throws sparks.
    .wind_set_none = 🌬️ **No wind**, and no sparks.
    .fell = **falls { $feet } ft** to { $at }
    .fell_jump = **jumps { $feet } ft** down to { $at }
    .fell_check = { $fall }, { $jump_check } { $roll } { save-against } { $mark }
    .fell_water = { $fall }, into the water
    .seared = The blast hits the building in { $count } { $count ->
            [one] place
           *[other] places
        }: { $list }
    .searched = searches the room{ $count ->
            [0] , and finds nobody
           *[other] {""}
        }
    .tended = 🩹 gives **{ $whom }** first aid, { $aid_check } { $roll } { save-against } { $mark }
    .tended_healing = 🩹 heals **{ $whom }**, { $working }
    .drenched = 💧 empties a bucket over **{ $whom }**
    .drenched_self = 💧 empties a bucket over themself
    .bled = bleeds on (d100: { $die })
    .bled_stop = stops bleeding (d100: { $die })
option-set =
    .pace_live = ⚙️ Pace: **live**. Nobody is pinged.
    .pace_post = ⚙️ Pace: **by post**. Each round pings the players, and the GM is pinged when all are done.
    .pace_auto = ⚙️ Pace: **auto**. Each round pings the players, and plays itself when all are done.
    .strict_true = ⚙️ **Strict** turns: 30 ft and one action a round, or 60 ft. A throw is a bucket at most, within 10 ft.
    .strict_false = ⚙️ **Free** turns: a second action or a long throw is noted and allowed.
    .bleeding_true = { $game ->
            [fifth] ⚙️ **Death saves**: the dying make one each round. First aid or any healing ends them.
           *[other] ⚙️ **Bleeding**: the dying lose 1 hp a round until they are stable. First aid or any healing stops it.
        }
    .bleeding_false = ⚙️ **No bleeding**: the dying are left to the table.
    .water_carried = ⚙️ **Water is carried**: one bucket each, filled beside water, or off the map if it has none. A bucket line needs someone there.
    .water_free = ⚙️ **Water is free**: it is always at hand.
# These are read back by `/fire set wind:`.
wind =
    .none = none
    .moderate = moderate
    .strong = strong
    .north = north
    .northeast = northeast
    .east = east
    .southeast = southeast
    .south = south
    .southwest = southwest
    .west = west
    .northwest = northwest
natural-short = natural { $die }
hardness = hardness { $value }
resisted = resistance { $value }
by-hand = ✍️ (entered by hand)
object-left = { $hp ->
        [0] and is gone
       *[other] { $hp } hp left
    }
object =
    .furniture = furniture
    .lamp = lamp
    .torch = torch
    .arrow = arrow
    .spill = oil
barrier =
    .wall = wall
    .door = door
    .window = window
dousing =
    .water = { $count } gal of water
    .blanket = { $count ->
            [one] a blanket
           *[other] { $count } blankets
        }
    .cold = cold
    .quench = quench
attack =
    .fire = the fire attacks, { $roll } vs AC { $ac }, { $result }
    .provoked = provokes an attack, { $roll } vs AC { $ac }, { $result }
    .provoked_at = provokes an attack at { $at }, { $roll } vs AC { $ac }, { $result }
    .beam = the beam attacks, { $roll } vs AC { $ac }, { $result }
attack-result =
    .hit = a hit
    .miss = a miss
    .hit_in_smoke = a hit through the smoke (d100: { $die })
    .smoke = lost in the smoke (d100: { $die })
save =
    .catching = { $flames_save }
    .burning = { $flames_save } to stop burning
    .rolling = rolls on the ground, { $flames_save }
    .helped = is helped, { $flames_save }
    .gear = { $flames_save } for { $item }
    .smoke = { $smoke_save } against smoke
    .severe_heat = { $smoke_save } against severe heat
    .extreme_heat = { $smoke_save } against extreme heat
    .ceiling = { $flames_save } for half damage,
    .blast = { $flames_save } for half damage,
cause =
    .fire = fire
    .burning = burning
    .hot_air = hot air
    .hot_metal = hot metal
    .severe_heat = severe heat
    .extreme_heat = extreme heat
    .smoke = smoke
    .beam = a beam
    .ceiling = the ceiling
    .gm = other causes
    .fall = a fall
    .blast = a blast of fire
    .cold = cold
    .hail = hail
    .flask = a burning flask
    .arrow = an arrow
    .arrow_flame = an arrow's flame
    .bleeding = bleeding
    .blow = a blow
became =
    .well = is on their feet again
    .staggered = is **staggered**
    .disabled = is **disabled**
    .unconscious = **falls unconscious**
    .dying = **is dying**
    .dead = **dies** 💀
    .alight = **catches fire** 🔥
    .put_out = **is no longer alight**
    .choking = chokes
    .heatstroke = has **heatstroke**
    .awake = wakes
    .stable = is **stable**
remark =
    .second_action = 📝 a second action this round
    .out_of_reach = 📝 out of reach by the rules, but allowed
    .long_move = 📝 over 60 ft this round
    .stumbled = 📝 choking, can only stumble one square
    .helping = 🧯 tries to smother someone's flames
    .fell_short = 📝 gets no further this round
    .could_not_act = 📝 can do no more this round
    .line_out_of_reach = 🪣 the flames are out of the bucket line's reach
    .line_started = 🪣 keeps it up every round
    .line_stopped = 🪣 stops the bucket line
    .set_down = 📝 is set down
    .stands_by = stands by until danger comes
    .called_back = stands by no longer: danger has come
    .bucket_filled = 🪣 fills a bucket
    .line_dry = 🪣 nobody is at the water to feed the line
    .metal_cooled = the metal cools
    .taken_over = has a player again, and keeps their stats and wounds

own-figure =
    .hp = { $value } hp
    .hardness = hardness { $value }
    .flammable = especially flammable
    .not_flammable = not especially flammable

gm-only = 🙈 Only you see this:
