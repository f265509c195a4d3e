# A player's panel. The labels of its moves and throws are in fire.ftl.
panel =
    .action_left = ⏳ Left this round: { $feet } ft and an action, or { $running } ft.
    .feet_left = Left this round: { $feet } ft.
    .choking = Choking: you can only stumble one square.
    .spent = Nothing is left of this round.
    .smoke_hides = 💨 The smoke may hide someone here.
deed =
    .search = Search the room
    .set_down = Set down { $name }
    .first_aid = First aid for { $name }
    .cool = Cool the metal on { $name }
    .cool_self = Cool my metal
    .stand_by = Stand by

# What an option costs and risks. Discord shows 100 characters of them in all.
prospect =
    .feet = { $feet } ft
    .rounds = { count-rounds }
    .action = an action
    .full_round = the whole round
    .free = free
    .deed_must_wait = no time to throw
    .blow_must_wait = no time to strike
    .hit = { $chance } to hit
    .target_hp = { $hp } hp left
    .friend = ⚠️ { $chance } to hit a friend
    .second_action = 📝 a second action
    .long_move = 📝 over a round's move
    .flames = ⚠️ { $count } burning { $count ->
            [one] square
           *[other] squares
        }
    .flames_later = ⚠️ flames further on
    .lands_in_flames = ⚠️ lands in flames
    .fall = ⚠️ a { $feet }-ft drop, up to { $dice }d6
    .harmless_fall = a { $feet }-ft drop, harmless
    .leaves = ⚠️ leaves { $name } behind
    .takes = { $name } comes with you
    .smoke = smoke, may choke
    .searched = searched
    .feet_of = only { $feet } ft of { $all }

# What an option does, where its label does not say. Each has the last part of that label's key.
offer-does =
    .search = finds everyone in the room
    .first_aid = { $aid_dc } or more on a d20 makes them stable
    .stand_by = no round waits for you until danger comes
    .waterside = fills your bucket
    .help_water = gives them a save at +4
    .help_blanket = gives them a save at +4
    .cool = takes a bucket
    .cool_self = takes a bucket
    .dive = puts you out
    .outside = off the map
