# The sentence to read aloud. `where` is an `in-room`, or nothing.
narration =
    .both = { $fire }, and { $people }
    .two = { $one } and { $other }
    .others = others
    .out = The last flames hiss and die
    .ceiling = With a roar the ceiling comes down { $where }
    .lit = Fire breaks out { $where }
    .new_room = The flames take hold { $where }
    .door_gives_way = A door burns through
    .wall_gives_way = A wall burns through
    .window_gives_way = A window bursts
    .beams = Burning beams crash down
    .grows = The blaze swells { $where }
    .shrinks = The blaze sinks lower
    .lamp_catches = A lamp flares up { $where }
    .furniture_catches = The furniture catches { $where }
    .spreads = Flames race across the floor { $where }
    .creeps = The fire creeps further { $where }
    .burns_out = The floor crumbles to ash { $where }
    .scorches = Flames lick at fresh fuel { $where }
    .burns = The fire crackles { $where }
    .dead = { $who } { $count ->
            [1] dies
           *[other] die
        }
    .dying = { $who } { $count ->
            [1] falls, dying
           *[other] fall, dying
        }
    .unconscious = { $who } { $count ->
            [1] passes out
           *[other] pass out
        }
    .alight = { $who } { $count ->
            [1] catches fire
           *[other] catch fire
        }
    .choking = { $who } { $count ->
            [1] chokes on the smoke
           *[other] choke on the smoke
        }
    .put_out = { $who } { $count ->
            [1] stops burning
           *[other] stop burning
        }
    .torch_catches = A torch flares { $where }
    .broke_out = A new fire breaks out { $where }
    .merged = The fires meet and burn as one
    .climbs = The flames burst through the floor { $where }
    .roof_catches = The roof catches
    .floor_gives_way = The floor gives way { $where }
    .roof_gives_way = The roof falls in
    .sparks = Sparks ride the wind
    .arrow_catches = An arrow burns { $where }
    .spill_catches = Spilt oil flares up { $where }
in-room = in the { $room }
    .common_room = in the { room.common_room }
    .kitchen = in the { room.kitchen }
    .pantry = in the { room.pantry }
    .guest_room = in the { room.guest_room }
    .hall = in the { room.hall }
    .snug = in the { room.snug }
    .hayloft = in the { room.hayloft }
    .tack_room = in the { room.tack_room }
    .stalls = in the { room.stalls }
    .stacks = among the { room.stacks }
    .oil_store = in the { room.oil_store }
    .office = in the { room.office }
    .cabin = in the { room.cabin }
    .shelves = among the { room.shelves }
    .archive = in the { room.archive }
    .reading_room = in the { room.reading_room }
    .study = in the { room.study }
    .barracks = in the { room.barracks }
    .great_hall = in the { room.great_hall }
    .cistern = in the { room.cistern }
    .gatehouse = in the { room.gatehouse }
    .storeroom = in the { room.storeroom }
    .wine_cellar = in the { room.wine_cellar }
    .landing = on the { room.landing }
    .garret = in the { room.garret }
    .best_room = in the { room.best_room }
    .red_room = in the { room.red_room }
    .chamber = in the { room.chamber }
    .nursery = in the { room.nursery }
    .dormitory = in the { room.dormitory }
    .bakery = in the { room.bakery }
    .weaving_shop = in the { room.weaving_shop }
    .smithy = in the { room.smithy }
    .stable = in the { room.stable }
    .cottage = in the { room.cottage }

# These follow a character's name. The full working is in events.ftl.
brief-attacker =
    .fire = flames
    .provoked = flames at { $at }
    .beam = falling beams
brief-attack =
    .hit = { $by } hit ({ $roll } vs AC { $ac })
    .miss = { $by } miss ({ $roll } vs AC { $ac })
    .smoke = { $by } miss because of the smoke (d100: { $smoke })
brief-save =
    .catching = Reflex
    .burning = Reflex
    .rolling = rolls on the ground: Reflex
    .helped = with help, Reflex
    .smoke = smoke: Fortitude
    .severe_heat = heat: Fortitude
    .extreme_heat = heat: Fortitude
    .ceiling = the ceiling: Reflex
    .blast = Reflex
brief-hurt =
    .fire = for { $damage }
    .beam = for { $damage }
    .burning = burns for { $damage }
    .hot_air = hot air burns for { $damage }
    .hot_metal = hot metal burns for { $damage }
    .severe_heat = takes { $damage }
    .extreme_heat = takes { $damage }
    .smoke = takes { $damage }
    .ceiling = takes { $damage }
    .gm = takes { $damage }
    .fall = takes { $damage }
    .blast = burned for { $damage }
    .cold = frozen for { $damage }
    .hail = battered for { $damage }
    .flask = burning oil for { $damage }
    .arrow = takes { $damage }
    .arrow_flame = and { $damage } from its flame
    .bleeding = bleeds for { $damage }
brief-doused =
    .water = throws { $what }
    .blanket = beats the flames with { $what }
    .cold = strikes the flames with { $what }
    .quench = casts { $what }
brief =
    .saved = { $save } { $roll } vs DC { $dc } { $mark }
    .nonlethal = { $hurt } nonlethal
    .moved = moves { $feet } ft
    .carried = carried by { $by }
    .put_out = puts out { $squares }
    .object_put_out = puts out the { $object }
    .opens = opens the { $barrier }
    .opens_doors = opens { $count } doors
    .shuts = shuts the { $barrier }
    .stood_in_fire = the flames underfoot hit
    .joined = joins
    .revised = gets new stats
    .placed = is put here
    .renamed = was called { $name }

status =
    .gm = 🎭 The GM is **{ $gm }**
    .post = by post
    .auto = rounds play themselves
    .strict = strict turns
    .nothing = Nothing of note.
summons =
    .round = ⏳ Round { $round }, your turn: { $who }
    .ready = ✅ { $who }, everyone is done with round { $round }.
    .stuck = ⏸️ { $who }, nobody can act in round { $round }, so it waits for you.
