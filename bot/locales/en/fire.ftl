# A message that another refers to gets the same facts.
count-squares = { $count } { $count ->
        [one] square
       *[other] squares
    }
count-rounds = { $rounds } { $rounds ->
        [one] round
       *[other] rounds
    }

headline =
    .burning = 🔥 Round { $round } · { $size } fire · { count-squares } · { $hp }/{ $most } hp
    .objects = 🔥 Round { $round } · { $count ->
            [one] one object is
           *[other] { $count } objects are
        } burning, but no square
    .unlit = 🗺️ Round { $round } · Nothing is lit yet
    .out = 💧 Round { $round } · The fire is out
    .alight = 🔥 Round { $round } · The fire is out, but someone is still alight
    .ceiling = a ceiling falls
    .others = { $count } more { $count ->
            [one] fire
           *[other] fires
        }
size =
    .medium = Medium
    .large = Large
    .huge = Huge
    .gargantuan = Gargantuan
    .colossal = Colossal

undone-by =
    .tick = ↩️ **{ $who }** takes back { $count ->
            [one] a round
           *[other] { $count } rounds
        }.
    .action = ↩️ **{ $who }** takes back:
ask-before-ending = End this fire? That reveals whoever is still hidden, gives the verdict, and cannot be undone.
handed-over = 🎭 **{ $gm }** is now the GM of { $fire }, handed over by { $who }.
exported = 📦 **{ $name }** at round { $round }. To restore it in any channel, give this file to `/fire start` as `map`.
rounds-pass = ⏩ { count-rounds } pass.
halt =
    .budget = ⏸️ Stopped after { $played } of { $asked } rounds: I play a fire this big a little at a time. Use `/fire tick` to go on.
    .out = ⏸️ Stopped after { $played } of { $asked } rounds.
    .ceiling = ⏸️ Stopped after { $played } of { $asked } rounds.
    .dropped = ⏸️ Stopped after { $played } of { $asked } rounds.
    .alight = ⏸️ Stopped after { $played } of { $asked } rounds.
    .attacked = ⏸️ Stopped after { $played } of { $asked } rounds: a foe attacks.
    .smoke = ⏸️ Stopped after { $played } of { $asked } rounds: smoke reaches the party.
    .flames = ⏸️ Stopped after { $played } of { $asked } rounds: flames reach the party.
    .wounded = ⏸️ Stopped after { $played } of { $asked } rounds: someone is down to half hit points.

figures = { $attacks } { $attacks ->
        [one] attack
       *[other] attacks
    } at { $bonus } · smoke { $feet } ft{ $saves ->
        [target] { "" }
       *[bonus] { " " }· CR { $cr }
    }
    .beams = ⚠️ Beams are falling: { $rooms }
    .ceiling = ⚠️ The ceiling may fall: { $rooms }
    .other = **{ $at }**, { $size }, { count-squares }, { $hp }/{ $most } hp
    .others = 🔥 Largest: **{ $largest }**. Also { $list }
    .wind = wind: { $wind }
collapse =
    .soon = ⏳ Beams may start to fall in { count-rounds }.
    .on = ⚠️ Beams are falling: { $rooms }. The ceiling may follow in { count-rounds }.
    .beams = ⚠️ Beams are falling: { $rooms }.
    .ceiling = ⚠️ The ceiling has a 20% chance to fall each round: { $rooms }.
stall =
    .no_fuel = 🧱 **Stalled:** nothing in its reach can burn. An open door would feed it, or straw or oil beside it (`/fire edit`).
    .stuck = 🧱 **Stalled:** it deals at most { $most } damage a round, and hardness { $hardness } stops it all.
    .slow = 🧱 **Stalled:** its damage gets past hardness { $hardness } only about once in { count-rounds }.
    .no_floor = 🧱 **Stalled:** the floor under it cannot burn.
    .remedy_under = Only its own square can catch: oil it (`/fire blast with:oil`), make it straw, or light a square (`/fire edit`).
    .remedy = Straw or oil beside it would feed it, or more burning squares (`/fire edit`, `/fire blast`).
bucket-lines = 🪣 Every round: { $list }
hint =
    .unlit = Check the map, then start the fire. Try `/fire edit at:{ $at } to:light it`.
    .first_round = Players, press **Join**. GM, press **Next round**.
    .joined = `/character edit` changes a character's stats, and adds armour and gear.
    .framed = Part of the map. /fire status whole:True shows all of it.
    .nothing_to_light = Nothing here can burn yet. `/fire edit` lays straw or oil.
    .nothing_caught = Nothing has caught. Play goes on: shoot again, or light a square with `/fire edit`.
    .all_done = All are done. GM, press **Next round**.
section =
    .story = The story so far
    .whole_story = The story
    .missed = Since you last acted
    .actions = Done this round
    .ahead = What is coming

note =
    .raid = Bandits are burning the inn, and its guests are asleep. Drive them off, search the rooms, and get more than half of the people out.
    .people = There may be people inside, some asleep. Search the rooms, then wake them or carry them out.
    .other-system = This scene was saved for { $system }, and is played by this channel's system. To keep its own, end it, change `/settings`, and start it again.
    .unplayed = Some characters have no player here yet. To take yours back, press **Join** and give their name.
    .floor = The file does not say what the floor is, so it is dry boards. `material` on `/fire start` chooses another, and `/fire edit` changes any square.
    .windows-1251 = The file is not Unicode, so I read it as Windows-1251 (Cyrillic). If any letters look wrong, save it as UTF-8 and start again.
    .stone-walls = I have made the walls stone and the doors wood.
    .no-walls = The map has no walls, so it is one room.
    .indoors = I guessed from the walls what is indoors. If that is wrong, start again and name the squares under a roof: `indoors:{ $all }` is all of them, and `indoors:none` is open air.
    .roofed = All of it is under a roof. For open air, start again with `indoors:none`.
    .open-air = It begins as open air, all of which can burn. `/fire room` roofs a building; or start again with its squares in `indoors`, and the rest is bare ground.
    .open-floor = The ground burns as dry boards do. `material` on `/fire start` chooses another, such as straw for grass, and `/fire edit` changes any square.
    .picture = The picture is { $width }×{ $height } squares, { $source ->
            [size] by `size`
            [pixels] by the pixels to a square in its name (`size` overrules that)
           *[name] by its name (`size` overrules that)
        }. I see no walls in a picture: `/fire edit` adds walls and doors, and lights other squares.
    .size-turned = { $height }×{ $width } does not fit the picture's shape, so I took it the other way round.
    .art-stretched = The picture is not quite the shape of { $width }×{ $height } squares, so I stretched it. A grid drawn on it may be up to half a square out.
    .art-apart = The file does not hold its picture. To see that under the fire, start again and attach it as `art`.
    .scenery = Trees, rocks, fences and railings are left out: they stop neither people nor fire.
    .other-heights = Walls that stand above or below the ground floor ({ $count }) are left out.
    .other-scale = A square of this scene is { $distance }, but here each counts as 5 ft.
    .levels = The scene's levels are storeys here (`floor` gives one alone: { $floors }). Above and below the ground, only closed rooms are kept.
    .one-level = This is floor { $floor } (the file has { $floors }; choose with `floor`).
    .secret-edges = Only you see this: the secret doors are walls for now. When the players find one, make it a door with `/fire edit`.
    .secret-edges-on = Floor { $floor }: { $edges }
    .secret-edges-more = There are { $count } more: see the scene in Foundry.
    .blank-top = I skipped the blank rows above the map ({ $count }): row 1 is the first with something in it.
    .indent = Every row begins with spaces ({ $count }), which I took for an indent: column A is the first with something in it. To keep them as a yard, draw something at its left edge, such as `~`.
    .outdoors = { $count ->
            [one] One square is outdoors: bare ground, which never burns.
           *[other] { $count } squares are outdoors: bare ground, which never burns.
        }
    .open-portals = Windows and open doors look alike in the file, so each is taken as an open door ({ $count } here). `/fire door` shuts one.
    .art-too-big = The art is over { $limit } megapixels (15 for WebP) and was left out. Export it again at 70 pixels a square or fewer.
    .dwelling = This is floor { $floor } (the file has { $floors }; choose with `floor`). Each cell is 2×2 squares, and the walls are timber.
    .whole-dwelling = This is the whole house (`floor` gives one storey alone: { $floors }). Each cell is 2×2 squares, and the walls are timber.
    .ladder = The file has no stairs up from floor { $floor }, so there is a ladder at { $at }.
    .courtyard = Is { $at } a courtyard? A space is open ground, even within walls. Draw a floor as `.`.
    .only-walls = The map is all walls. If `#` was meant for a floor, draw it as `.`.
    .plank-yard = The dots around the walls are planks under a roof, and can burn. For open ground, use spaces.
    .oil-walls = The ring of `o` is spilt oil. If it was meant for a wall, draw it as `#`.
    .boards-for-door = The `d` at { $at } is dry boards. If it was meant for a door, draw it as `+`.
    .thatch-on-the-ground = `t` is thatch under the open sky, and burns fast. If it was meant for a table, draw it as `f`.
    .no-stairs = No stairs lead up from floor { $floor }. `^` draws them.
    .overhang = At { $at }, floor { $floor } stands over no building. If it has slipped, draw every storey from the same top left corner.
    .secret-doors = Only you see this: there are secret doors at { $squares }. The players see rock there and behind them. When they find one, make it floor with `/fire edit`.
    .title = “{ $text }” was read as a title, not as a row of the map.

paste =
    .title = Your own map
    .map = The map, one character a square
    .legend = # stone  = timber  + door  . planks  d dry  s straw  o oil  f furniture  ~ water  x fire
    .at = Squares to light, if no x marks them
    .name = Title
join =
    .title = Join the fire
    .name = Name
    .hp = Hit points
    .ac = { $game ->
            [articles] Ascending AC (10 unarmoured, 18 plate)
            [bx] AC (9 unarmoured, 3 plate)
            [basic_fantasy] AC (11 unarmoured, 17 plate)
           *[other] AC (10 unarmoured, 18 plate)
        }
    .reflex = { $game ->
            [fifth] { $flames_save } save bonus
            [bx] Save against { $flames_save } (roll needed)
            [basic_fantasy] Save against { $flames_save } (roll needed)
           *[other] { $flames_save } bonus
        }
    .fortitude = { $game ->
            [fifth] { $smoke_save } save bonus
            [bx] Save against { $smoke_save } (roll needed)
            [basic_fantasy] Save against { $smoke_save } (roll needed)
           *[other] { $smoke_save } bonus
        }
menu =
    .who = Which character?
    .nobody = The GM, with no character
    .square = To a square…
    .square_field = A square, or a route of squares
    .places = Go somewhere else…
    .deeds = Do something else…
go =
    .outside = Outside
    .inside = To clear air indoors
    .water = Into the water
    .room = To the { $room }
    .room_at = To the room at { $square }
    .meet = To { $name }
    .carry = Carry { $name } outside
    .carry_body = Carry out the body of { $name }
    .up = Upstairs
    .up_to = Upstairs ({ $storey })
    .down = Downstairs
    .down_to = Downstairs ({ $storey })
    .open_door = Open the nearest door ({ $at })
    .shut_door = Shut the nearest door ({ $at })
    .spot = To { $square }
    .waterside = Fetch water
    .continue = Continue: { $where }
    .stumble = Stumble: { $where }
douse-by =
    .bucket = A bucket of water (3d6)
    .gallon = A gallon of water (1d6)
    .blanket = A blanket (1d6)
    .line = Start a bucket line (every round)
    .walk_bucket = Walk up, throw a bucket (3d6)
    .walk_line = Walk up, start a bucket line
    .walk_blanket = Walk up, use a blanket (1d6)
    .run = Run closer with a bucket
    .help_water = Water on { $name }
    .help_blanket = A blanket on { $name }
    .dive = Jump into deep water
    .stop = Stop the bucket line

# These are read back as places.
place =
    .outside = outside
    .inside = inside
    .smoke = smoke
    .near = near
    .fire = fire
    .water = water
room =
    .room = room
    .common_room = common room
    .kitchen = kitchen
    .pantry = pantry
    .guest_room = guest room
    .hall = hall
    .snug = snug
    .hayloft = hayloft
    .tack_room = tack room
    .stalls = stalls
    .stacks = stacks
    .oil_store = oil store
    .office = office
    .cabin = cabin
    .shelves = shelves
    .archive = archive
    .reading_room = reading room
    .study = study
    .barracks = barracks
    .great_hall = great hall
    .cistern = cistern
    .gatehouse = gatehouse
    .storeroom = storeroom
    .wine_cellar = wine cellar
    .landing = landing
    .garret = garret
    .best_room = best room
    .red_room = red room
    .chamber = chamber
    .nursery = nursery
    .dormitory = dormitory
    .bakery = bakery
    .weaving_shop = weaving shop
    .smithy = smithy
    .stable = stable
    .cottage = cottage
room-at = the room at { $at }

health =
    .well = on their feet
    .staggered = staggered
    .disabled = disabled
    .unconscious = unconscious
    .dying = dying
    .dead = dead
cast =
    .hidden = 🙈 hidden
    .unfound = 🙈 People are numbered in the order found, so know the hidden by their room and square.
    .asleep = 💤 asleep
    .carried = carried by { $by }
    .hp = { $hp }/{ $most } hp
    .nonlethal = { $damage } nonlethal
    .alight = 🔥 **alight**
    .choking = 😮‍💨 **choking**
    .heatstroke = heatstroke
    .in_fire = **in the flames**
    .dead = 💀 { $count } dead: { $names }
    .smoke = in smoke
    .metal = metal heats up
    .hot_air = hot air burns next round
    .heat = heat save next round
    .full_bucket = 🪣 full
    .empty_bucket = 🪣 empty
next-save =
    .burning = a save to stop burning ({ $flames_save }{ $how_hard })
    .smoke = a save against smoke ({ $smoke_save }{ $how_hard })
    .metal = burns from hot metal
    .hot_air = 1d6 damage from hot air in { count-rounds }
    .heat = a save against heat in { count-rounds } ({ $smoke_save }{ $how_hard })
sheet = { $hp } hp · AC { $ac } · { $flames_save } { $reflex } · { $smoke_save } { $fortitude }
    .resistance = { $game ->
            [fifth] resists fire
           *[other] fire resistance { $value }
        }
    .survival = Survival +{ $value }
item =
    .whole = { $name } ({ $hp } hp)
    .alight = { $name } (burning, { $hp } hp)
    .gone = { $name } (destroyed)
    .fireproof = { $name } (does not burn)

story =
    .origin = It began at { $where }.
    .sizes = The fire's size: { $list }
    .ceilings = 💥 Ceilings fell: { $list }
    .fates = **Among the characters** — { $list }
    .in_round = { $what } (round { $round })
    .caught = { count-squares } caught fire
    .burnt_out = { count-squares } burnt out
    .put_out = { count-squares } { $count ->
            [one] was
           *[other] were
        } put out
    .gave_way = { $count } { $count ->
            [one] wall, door or window
           *[other] walls, doors or windows
        } gave way
    .gallons = { $count } { $count ->
            [one] gallon of water was
           *[other] gallons of water were
        } thrown
    .broke_out = { $count } new { $count ->
            [one] fire
           *[other] fires
        } broke out
    .holes = { $count } { $count ->
            [one] hole
           *[other] holes
        } burnt through
    .sparks = { $count } { $count ->
            [one] spark
           *[other] sparks
        } flew
    .aided = { $deeds } by { $by }
    .rescued = rescued by { $by }
    .got_out = out alive
    .in_rounds = { $what } (rounds { $first }–{ $last })
    .walked_out = walked out
aid =
    .found = found
    .woken = woken
    .tended = tended
    .carried = carried
fate =
    .alight = caught fire
    .unconscious = passed out
    .dying = left dying
    .dead = died

recap =
    .out = 🏁 The fire is out after { count-rounds }, with { $lost } { $lost ->
            [one] square
           *[other] squares
        } lost
    .called_off = 🏁 “{ $name }” is called off before its first round.
    .ended = 🏁 Ended after { count-rounds }, with { $lost } { $lost ->
            [one] square
           *[other] squares
        } lost
    .left_burning = { $count } still burning
    .no_film = 🎞️ There is too much on this map to film.
    .lasted = **It lasted:** { $minutes } min
    .peak = **At its worst:** { $size }, { count-squares }, in round { $round }
    .peak_in_all = { $peak }; { $count } in all the fires
    .water = **Water thrown:** { $count } gal

forecast =
    .headline = 🔮 In { count-rounds }, most likely: { $outlook }
    .size = { $size } fire, { count-squares }
    .none = no square burning
    .range = 🔥 Expect **{ $low }–{ $high }** squares burning in round { $round } (8 times out of 10)
    .out = 💧 The chance that it is out by then: **{ $chance }**
    .collapse = ⚠️ The chance of falling beams: **{ $beams }** · of a falling ceiling: **{ $ceiling }**
    .water = 🪣 To put it out now in one throw takes **{ $even } gal** for an even chance, or **{ $sure } gal** for 90%
    .characters = If nobody moves
    .threat = smoke: { $smoke } · flames in reach: { $flames }
    .never = not expected
    .arrives = { $rounds ->
            [0] now
            [one] { $chance }, in 1 round
           *[other] { $chance }, in about { $rounds } rounds
        }
    .runs = I played it out { $count ->
            [one] once
           *[other] { $count } times
        } with fresh dice. The map shows each square's % chance of catching fire by then.
    .unknown = 🔮 I know too little to look { count-rounds } ahead
    .too_few_runs = I could play it out only { $count ->
            [one] once
            [2] twice
           *[other] { $count } times
        }, and it takes { $needed } runs to tell the chances.
    .look_nearer = Ask for fewer `rounds`, and I can play it more often.
    .one_run = 🔥 One run had { count-squares } burning in round { $round }. Your fire may go quite differently.
    .in_all = { $outlook }; { $count } in all the fires
    .water_several = 🪣 To put them all out now, one throw each, takes **{ $even } gal** in all for an even chance, or **{ $sure } gal** for 90%
