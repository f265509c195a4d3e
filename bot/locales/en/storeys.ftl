# These are read back as places. The number counts flights above the ground.
storey = { $number ->
        [-1] cellar
        [0] ground floor
        [1] upstairs
       *[other] floor { $number }
    }
    .roof = roof
# This follows a square or a room.
on-storey = { $number ->
        [-1] cellar
        [0] ground floor
        [1] upstairs
       *[other] floor { $number }
    }
    .roof = on the roof

# Menus.
jump =
    .climb = Out of the window
    .climb_with = Carry { $name } out of the window
    .window = Jump out of the window
    .window_with = Jump out with { $name }
    .edge = Jump down
    .edge_with = Jump down with { $name }
    .water = Jump into the water
    .water_with = Into the water with { $name }
break =
    .door = Break the door ({ $at }, { $hp } hp)
    .window = Break the window ({ $at })
    .wall = Break the wall ({ $at }, { $hp } hp)

# These follow a character's name.
fall =
    .fell = falls { $feet } ft
    .fell_water = falls { $feet } ft into deep water
    .jumped = jumps down { $feet } ft
    .jumped_water = jumps { $feet } ft into deep water
    .check = { $game ->
            [articles] Jump
           *[other] { $jump_check }
        } { $roll } { save-against } { $mark }
struck-barrier =
    .wall = the wall
    .door = the door
    .window = the window
struck =
    .holds = 🪓 strikes { $barrier } at { $at } for { $damage } ({ $working }), { $hp } hp left
    .breaks = 💥 **breaks through { $barrier }** at { $at } ({ $working })
brief-struck =
    .holds = strikes { $barrier }: { $working }, { $hp } hp left
    .breaks = breaks through { $barrier }: { $working }
