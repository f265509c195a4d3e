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
    .roof_holed = The fire eats a hole in the roof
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
brief-save =
    .rolling = rolls on the ground: { $flames_save }
    .helped = with help, { $flames_save }
brief-doused =
    .water = throws { $what }
    .blanket = beats the flames with { $what }
    .cold = strikes the flames with { $what }
    .quench = casts { $what }
brief =
    .saved = { $save } { $roll } { save-against } { $mark }
    .moved = moves { $feet } ft
    .carried = carried by { $by }
    .put_out = puts out { $squares }
    .object_put_out = puts out the { $object }
    .opens = opens the { $barrier }
    .opens_doors = opens { $count } doors
    .shuts = shuts the { $barrier }
    .joined = joins
    .revised = gets new stats
    .placed = is put here
    .renamed = was called { $name }
    .heals = heals { $whom }
    .first_aid = first aid for { $whom }: { $roll } { $mark }
    .finds = finds { $names }
    .carries = carries { $names }
    .carries_out = carries out { $names }
    .helps = tries to put out { $whom }
    .wakes = wakes { $whom }

status =
    .gm = 🎭 The GM is **{ $gm }**
    .post = by post
    .auto = rounds play themselves
    .strict = strict turns
    .nothing = Nothing of note.
    .bleeding = { $game ->
            [fifth] death saves are rolled
           *[other] the dying bleed
        }
    .carried = water is carried
summons =
    .round = ⏳ Round { $round }, your turn: { $who }
    .ready = ✅ { $who }, the players are done with round { $round }. Press **Next round**.
    .stuck = ⏸️ { $who }, no player can act in round { $round }, so it waits for you.


# Someone's state on a round's card, in a word or two. The grave ones are bold.
plight =
    .alight = **alight**
    .in_fire = **in flames**
    .dying = **dying**
    .stable = **down, stable**
    .unconscious = **unconscious**
    .choking = **choking**
    .near_collapse = **near collapse**
    .asleep = asleep
    .metal = hot metal
    .smoke = in smoke
    .carrying = carrying
    .carried = carried
    .standing_by = stands by
    .bucket = full bucket
    .inside = not out yet
