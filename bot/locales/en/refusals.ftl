## What people type

refusal-number-range = `{ $option }` must be a whole number from { $least } to { $most }, not “{ $text }”.
refusal-name-empty = The name is empty. Give one such as `Boris`.
refusal-name-too-long = “{ $text }” is too long: the limit is { $limit } characters.
refusal-dice = I cannot read “{ $text }” as dice. Write them like `d20`, `2d6+1` or `d%`.
refusal-dice-leftover = In “{ $text }” I cannot read “{ $rest }”. Write dice like `1d20+6`, `4d6kh3`, `4d6dl1`, `3d6!`, `2d6ro1` or `8d10>=7`; in `/roll`, any label can follow `#`.
refusal-dice-zero = “{ $text }” has no dice, or a die with no sides. Try `1d6`.
refusal-dice-limit = “{ $text }” is past the limit of { $dice } dice with { $sides } sides. Try something like `8d6`.
refusal-dice-too-long = “{ $text }” is past the limit of { $terms } kinds of dice and a modifier of { $modifier }. Try something like `2d6+1d4+3`.
refusal-damage-too-wide = I cannot work out the exact average of that damage. Try something like `2d6-1`.
refusal-dice-too-complex = That is past the limit of { $limit } operations or brackets. Try something like `(2d6+3)/2`.
refusal-dice-too-large = That could come to more than a trillion. Try something like `3d6x10`.
refusal-dice-endless = Those dice would be rolled again for ever, or far too long. Reroll or explode fewer faces, like `2d6rr1`.
refusal-dice-by-zero = That could divide by zero. Divide by something that is never 0, like `2d6/2`.
refusal-dice-fate = Fate dice are not rerolled, exploded or counted. Try `4dF+1`.
refusal-dice-no-such-face = That die has faces from 1 to { $sides }. Name one of them, like `2d6ro1`.
refusal-dice-keep = I cannot keep or drop { $chosen } of { $dice }. Try something like `4d6kh3` or `4d6dl1`.
refusal-dice-advantage = In “{ $text }”, advantage or disadvantage needs a single d20, like `d20+5 adv`. For other dice, try `2d6kh1`.
refusal-dice-count = Dice bots disagree on what that counts. Write { $one } or { $other }, like `8d10>=7`.
refusal-dice-times = That could repeat or multiply. To multiply, write { $times }×({ $dice }); to repeat in `/roll`, write { $times }x { $dice }.
refusal-dice-label = “{ $label }” seems to change the dice. Write them like `d20+5 adv` or `4d6dl1`, and put a label after `#`.
refusal-dice-repeats = I can repeat a roll 1 to { $times } times, with up to { $dice } dice in all. Try `6x 4d6dl1`.
refusal-distance = I cannot read “{ $text }” as a distance. Write it like `60`, `20 yd`, `7.5 m` or `12 squares`.
refusal-distance-limit = “{ $text }” is past the limit of { $limit } ft. Try something like `300`.
refusal-water = I cannot read “{ $text }” as a gallon of water or more. Write it like `3`, `10 l` or `2 buckets`.
refusal-water-limit = “{ $text }” is past the limit of { $limit } gallons. Try something like `20 buckets`.
refusal-size = I cannot read “{ $text }” as a size. Give the squares across and down, like `12x10`.
refusal-size-limit = “{ $text }” will not do: a map is from 1×1 to { $limit }×{ $limit } squares. Try `12x10`.
refusal-ac = I cannot read “{ $text }” as an armour class. Write it like { $game ->
        [articles] `6`, `7[12]`, `aac 15` or `chain + shield`.
        [bx] `6`, `7[12]` or `chain + shield`.
        [basic_fantasy] `13` or `chain + shield`.
       *[other] `13`.
    }
refusal-ac-ascending = { $game ->
        [bx] “{ $text }” cannot be right here: AC descends, and 9 is unarmoured. Of `{ $descending } [{ $typed }]`, give the { $descending }.
       *[other] “{ $text }” looks like an ascending AC, but shooting uses descending AC, where 9 is unarmoured. Write `aac { $typed }`, and I will convert it to AC { $descending }. If your game's AC ascends, choose it under `system` in `/settings`.
    }
refusal-ac-limit = “{ $text }” is out of range: descending AC runs from { $best } to { $worst }. Try `6`, or `aac 15` for an ascending one.
refusal-group = I cannot read “{ $text }” as a group. Give a number, like `5` or `1500`, or a roster, like `4 orcs ac{ AC(6) }, Boris ac{ AC(2) } ally`.
refusal-group-limit = “{ $text }” is past the limit of { $limit } fighters. Try something like `200`.
refusal-roster-limit = A roster holds up to { $limit } entries. Count those who are alike together: `20 orcs`.
refusal-roster-entry = I cannot be sure what “{ $text }” means. Give a count, a name, an AC, hit points, a size and a side, each at most once: `4 orcs ac{ AC(6) }, Boris ac{ AC(2) } ally`. A name with a number needs a #: `guard #2`.
refusal-roster-and = “{ $text }” looks like two entries. Put a comma between them, and mark each ally: `3 orcs, Boris ally, Anna ally`.
refusal-roster-digits = Write the count in “{ $text }” in digits, like `5 orcs`.
refusal-roster-misspelt = Did you mean the saved roster “{ $name }”? For one fighter called “{ $text }”, write “1 { $text }”.
refusal-roster-twice = “{ $text }” is in the roster twice. Count them together, like `2 orcs`, or give them different names.
refusal-roster-comma = Is “{ $before }, { $text }” one ally, or an enemy and an ally? For one, drop the comma: `Boris ally`. For two, count: `orc, 1 ally`.
refusal-roster-option = “{ $text }” looks like an option typed inside the group. Type the group alone, then pick each option from Discord's list.
refusal-roster-no-comma = Is a comma missing in “{ $text }”? For two entries, write “{ $count } { $first }, { $second }”. For one, write “{ $first } { $second } ×{ $count }”.
refusal-roster-inverted = Is “{ $first }, { $second }” one creature or two? For one, drop the comma: “{ $second } { $first }”. For two, use a semicolon: “{ $before }; { $second }”.
refusal-roster-field = Is “{ $text }” part of the stat line before it, or another fighter? If it is part of the line, leave it out. A fighter needs a semicolon and a count, or an AC: `; 1 ogre`, `ogre ac{ AC(5) }`.
refusal-roster-heading = After “{ $before }”, is “{ $text }” an ally or an enemy? Mark each ally: `Boris ally, Anna ally, 4 orcs`.
refusal-roster-hp-list = The hit points of “{ $before }”, as far as { $text }, are not one for each fighter. Give one number or dice for all, `hp 1d8`, or a plain number for each: `3 orcs hp 7, 5, 4`. For more fighters, write `4 enemies`.
refusal-roster-armour = The armour in “{ $text }” differs from book to book. Give its AC, like `2 guards ac{ AC(7) }`.
refusal-roster-ac-twice = In “{ $text }”, is the AC { AC($one) } or { AC($other) }? Write just one: `ac{ AC($one) }` or `ac{ AC($other) }`.
refusal-roster-ac-second = In “{ $text }”, what is the { $other } after “{ $one }”? Write just one AC, and a count as `x{ $other }`.
refusal-roster-ac-dash = In “{ $text }”, is that a dash or a minus? Write the AC without the space, such as `ac{ $figure }`.
refusal-roster-allies = Is “{ $before }” an ally too, like “{ $text }”? Mark each ally: `Boris ally, Anna ally, 4 orcs`.
refusal-roster-count-dice = Dice for a count are rolled when a roster is saved. Give “{ $text }” to `/group save`, or write a number.
refusal-roster-two-blocks = “{ $text }” comes a second time in the stat block of “{ $name }”. If it is another creature's, put a semicolon or a new line before that one's name. Otherwise leave it out.
refusal-roster-figure = I cannot read the figure in “{ $text }”. Write one AC, like `ac{ AC(6) }`, and hit points as a number or dice, like `hp 1d8`.
refusal-roster-pieces = That text has over { $limit } parts between commas and lines. Leave out the long descriptions: the name, AC, hit points and first attack are enough.
refusal-roster-size = In “{ $text }”, the size must be from 1 to { $limit }. With `size 2`, a fighter counts as two men.
refusal-roster-removed = The roster “{ $text }” was removed. For one fighter of that name, write “1 { $text }”.
refusal-roster-both-sides = The saved roster “{ $name }” has both enemies and allies, and a side or a figure after its name would change them all. Use `/group edit` or, for one fighter, begin with “1 { $name }”.
refusal-target-unknown = “{ $text }” is not among the enemies: { $names }. Type one of those, or leave `target` out.
refusal-target-nameless = “{ $text }” is not in the group, which names no enemy. Give a roster, like `orc, Boris ally`, or leave `target` out.
refusal-target-ally = “{ $text }” is on the shooter's own side. Aim at an enemy, use `/stray`, or say who shoots with `by`.
refusal-target-number = There is no “{ $text }”: the numbers go from 1 to { $count }.
refusal-not-a-square = “{ $text }” is not the name of a square. Give a capital letter and a number, such as `C4`.
refusal-not-an-edge = “{ $text }” is not an edge on this map. Give two squares side by side, the left or upper one first, such as `C4|D4`.
refusal-no-places = Give a list of at least one place, such as `C4`.
refusal-not-a-target = That is not a target for the fire. Give a square, an edge, the objects in a square, or a character who is in the scene.
refusal-not-a-material = I do not know the material “{ $text }”. Choose one of: { $materials }.
refusal-room-size = A room cannot be { $text }. Give each side as a whole number of squares, from 1 to { $limit }.
refusal-off-map = { $text } is off the map, which runs from `A1` to `{ $last }`.
refusal-place = I do not know the place “{ $text }”. Give a square (`C4`), a room, a character's name, or `outside`, `inside`, `smoke`, `near` or `fire`.
refusal-place-or-room = { refusal-place } The rooms: { $rooms }.
refusal-place-or-storey = { refusal-place-or-room } The storeys: { $storeys }.
refusal-place-outside = That is outside, beyond the edge of the map. Name a square on it, like `C4`, or a room.
refusal-place-missing = There is no “{ $text }” on this map just now. Give a square, like `C4`.
refusal-no-storey = This map has no such storey. It has: { $storeys }.
refusal-no-floor = There is no floor at { $text }. `/fire status whole:True` shows every storey.
refusal-in-a-hole = The floor at “{ $text }” is gone. Choose a square beside the hole.
refusal-edge-or-wall = { $text } is not a thick wall. Give a wall's square, or an edge, like `C4|D4` or `B2:B5 east`.
refusal-inside-a-wall = { $text } lies inside a wall. Give the wall's square, like `{ $square }`.
refusal-nothing-to-break = I find nothing to break at “{ $text }”. Give `door`, `window` or `wall` for the nearest, a wall's square, or an edge, like `C4|D4`.
refusal-gm-strikes = A player's blow can deal at most { $limit } damage. Ask the GM for more.
refusal-nowhere-to-jump = { $name } can reach no window or edge to jump from. `/character break` can open a wall.
refusal-no-jump-there = { $name } can reach no window or edge that leads there. Leave out `at` for the nearest.
refusal-in-a-wall = “{ $text }” is solid wall. Choose a square beside it.
refusal-route = I cannot follow “{ $text }”. Give one place, or up to { $limit } in order: `C4, D4, D5`.
refusal-too-many-areas = “{ $text }” is past the limit of { $limit } areas. Give fewer at a time, like `B2:D5, F1:F9`.
refusal-edge = “{ $text }” is not an edge. Give two squares that touch, like `C4|D4`, or a side, like `B2:B5 east`.
refusal-squares-wanted = That goes in a square, and “{ $text }” is an edge. Give a square, like `C4`.
refusal-which-one = “{ $text }” could be any of { $options }. Type the one you mean.
refusal-fire-target = I cannot read “{ $text }” as a target. Give squares, names, `door`, `lamp` or `auto`: `D2 x2, Boris`.
refusal-gear = Is the number in “{ $text }” its hit points? Write `spellbook 4 hp`, or leave the number out.
refusal-gear-limit = That is { $count } items, and the limit is { $limit }. List only what might burn: `cloak, rope, bow`.

## Shooting

refusal-nobody-to-hit = A group of 0 has nobody to hit. Try `/stray group:5`.
refusal-volley-by-hand = A die rolled at the table is for one shot, not a volley. Leave out `shots`, or leave out `roll` and `stray_roll`.
refusal-already-revealed = That roll has already been revealed.
refusal-roll-forgotten = That roll is no longer stored. Make a new one with `/groupshot` or `/roll`.
refusal-roster-number = “{ $text }” would be read as a group's size. Give the roster a name such as `melee`.
refusal-roster-exists = “{ $text }” is already saved here. `/group edit` changes its members. To make it private or open, remove it and save it again.
refusal-roster-unknown = No roster here is called “{ $text }”. Saved: { $names }.
refusal-roster-with-attack = “{ $name }” is a saved roster, so its attack is set with `/group edit`. For new fighters of that name, put a count before it.
refusal-too-many-rosters = This channel has { $limit } rosters, which is the limit. `/group remove` makes room.

## Fires

refusal-no-fire = No fire is burning there. `/fire start` lights one.
refusal-fire-running = “{ $name }” is still running there, at round { $round }. End it with `/fire end`, or start yours in a thread.
refusal-fire-just-out = “{ $name }” has only just gone out, and its GM may still undo that. Wait { $minutes } min, ask them to start the next fire, or start yours in a thread.
refusal-fire-ended = That fire has ended. `/fire start` lights a new one.
refusal-fire-is-out = The fire is out. `/fire undo` goes back, and `/fire start` lights a new one.
refusal-not-lit = Nothing is lit yet. Light a square first, such as `/fire edit at:C4 to:light it`.
refusal-not-gm = Only this fire's GM can do that. `/fire status` shows where it stands, and **Join** puts you in it.
refusal-not-the-gm = Only the GM, { $gm }, can do that. `/fire status` shows where the fire stands, and **Join** puts you in it.
refusal-no-fire-now = No fire is burning there now. “{ $name }” has ended, and `/log` tells its story; `/fire start` lights another.
refusal-picked-twice = That menu was already used, so the second pick did nothing.
refusal-old-round = That was for an earlier round. This is how things stand now:
refusal-old-undo = More has happened since that card, so nothing was undone. **Undo** on this one takes back the latest step:
refusal-nothing-to-undo = There is nothing to undo: the fire is as it started.
refusal-undo-limit = Undo goes back only { $limit } steps, and you have used them all.
refusal-gm-is-a-bot = { $name } is a bot. Choose someone at the table.
refusal-one-building = Give only one building: a `scene`, a `saved` one, a `map`, or a plain room by `size`. Only a picture takes both `map` and `size`.
refusal-floor-needs-map = `floor` picks a storey of a Watabou house or a Foundry scene, so it needs that file in `map`.
refusal-indoors-needs-map = `indoors` says which squares of a picture, a Universal VTT map or a Foundry scene are under a roof, so it needs that file in `map`.
refusal-lamp-needs-place = Say where the lamp falls: add something like `at:C4`.
refusal-never-burns = { $text } is { $material }, which never burns. Choose a square of straw or wood, or a room such as `/fire start material:dry boards`.
refusal-burnt-out = { $text } has burnt out for good. Choose another square, or lay new straw there with `/fire edit`.
refusal-already-burning = { $text } is already burning. Choose a square that is not.
refusal-nothing-burns = Nothing is burning just now. The GM can light a square with `/fire edit`.
refusal-nothing-burns-there = Nothing is burning at { $text }. `at:fire` means every burning square.
refusal-too-many-targets = That is { $count } targets, but the fire has { $attacks ->
        [0] no attacks until a square burns
        [one] only one attack a round
       *[other] only { $attacks } attacks a round
    }. Name fewer, or leave `targets` out.
refusal-target-out-of-reach = The fire cannot reach “{ $text }”: a target must be next to a burning square, with no wall or shut door between.
refusal-target-dead = { $text } is dead. Choose another target.
refusal-target-cannot-burn = Nothing at { $text } can burn. Choose another target.
refusal-figures-unused = `hp`, `hardness` and `flammable` go with a material, an object, a wall or a door. To change them alone, choose `to:new figures only`.
refusal-figures-missing = Give the new figures too, such as `hp:20`.
refusal-barriers-differ = “{ $text }” covers different kinds of wall or door. Change one kind at a time, or one edge, like `C4|D4`.
refusal-nothing-to-remove = There is nothing to remove at { $text }. For a thin wall or a door, give its edge, like `C4|D4`; for a thick wall, only its own squares.
refusal-no-room-for-object = Nothing can stand at { $text }, which is wall or deep water. Choose another square.
refusal-map-full-of-objects = A map can hold up to { $limit } objects. Choose fewer squares, or take some objects away.
refusal-too-many-objects = { $text } already holds { $limit } objects, which is the limit. Choose another square.
refusal-square-occupied = Someone is standing at { $text }. Move them before you wall it up.
refusal-no-door = I find no door or window at “{ $text }”. Give a square beside one, or its edge, like `C4|D4`.

## Characters

refusal-no-character = You have no character in this fire. Press **Join**, or use `/character join name:Boris`.
refusal-which-character = Say which character you mean: { $names }.
refusal-character-unknown = Nobody in this fire is called “{ $text }”. Choose from: { $names }.
refusal-character-left = That character has left the fire.
refusal-not-yours = { $name } is someone else's character. Only their player or the GM can act for them.
refusal-name-taken = Someone called { $name } is already in this fire. Choose another name, such as “{ $name } II”.
refusal-name-is-place = “{ $name }” is the word for a place. Choose another name, such as “{ $name } II”.
refusal-too-many-characters = This fire has { $limit } characters, which is the limit. `/character leave` makes room.
refusal-cannot-act = { $name } is { $health } and cannot act. Someone else can carry them out.
refusal-choking = { $name } is choking, and can only stumble one square this round. The GM can act for them.
refusal-never-awaited = { $name } is no player's character, so no round waits for them.
refusal-standing-by = { $name } is standing by, so no round waits for them. **Move** brings them back.
refusal-in-danger-already = Smoke or flames have reached { $name } already, so they cannot stand by. Get clear first, or press **Done**.
refusal-no-room-to-search = { $name } is not in a room. Out of doors, people are found by passing beside them.
refusal-past-help = { $name } is dead, and past help.
refusal-stable-already = { $name } is stable already. To heal them, give the dice of a spell or potion in `heal`.
refusal-not-dying = First aid is for the dying, and { $name } is not. To heal them, give the dice of a spell or potion in `heal`.
refusal-not-hurt = { $name } is not hurt.
refusal-gm-heals = Healing that can roll over { $limit } is the GM's to enter.
refusal-check-or-heal = Give `check` for first aid, or `heal` for a spell or potion, but not both.
refusal-carries-nobody = { $name } is not carrying anyone.
refusal-too-little-to-cool = It takes a whole bucket, { $gallons } gal, to cool the metal on { $name }.
refusal-only-a-bucket = Water is carried here, and the bucket of { $name } holds { $gallons } gal.
refusal-empty-bucket = { $name } has no water. A bucket fills { $where ->
        [water] beside the water
       *[outside] off the map
    }: **Douse** offers the way there.
refusal-nobody-at-the-water = Water is carried here, so a bucket line needs a character of its own { $where ->
        [water] beside the water
       *[outside] off the map
    } to fill the buckets.
refusal-no-journey = { $name } is not on the way anywhere. Pick a place with **Move**.
refusal-round-not-kept = That round is too many steps back. `/log` has its dice.
refusal-already-done = { $name } is done for this round. On the card, ⏳ marks who has still to act.
refusal-nothing-to-set = Give something to set: `pace`, `strict`, `wind`, `bleeding` or `water`.
refusal-not-a-wind = I cannot read “{ $text }” as a wind. Give its strength and where it blows from, such as `moderate west` or `strong northeast`; or `none`.
refusal-already-acted = { $name } has had this round's one action. Move, or press **Done**.
refusal-moved-too-far = { $name } has moved { $feet } ft, which leaves no time for that this round.
refusal-no-move-left = { $name } can go no further this round.
refusal-out-of-reach = { $name } must be within { $feet } ft for that, with no wall between. The buttons on the card walk there first.
refusal-one-bucket = Turns are strict here: a throw is one bucket ({ $gallons } gallons) or one blanket at most.
refusal-already-open = { $door } is already open.
refusal-already-shut = { $door } is already shut.
refusal-nowhere-to-go = I have nothing to suggest for { $name }. Name a square with `/character move`.
refusal-cannot-get-near = { $name } cannot get within reach of the flames this round. Use **Move** to get closer.
refusal-friend-not-alight = { $name } is not alight. To douse the fire, name a square or leave `at` out.
refusal-not-on-people = To put out { $name }, use one throw of water or a blanket. To douse the fire itself, name a square or leave `at` out.
refusal-help-self = { $name } needs someone else for that. Alone, they can roll on the ground or jump into water: `/character extinguish`.
refusal-already-there = { $name } is already there.
refusal-no-way = There is no way there from { $text }: walls or holes are in between. Choose another place, or ask the GM to open a way.
refusal-door-shut = The door at { $door } is shut. Open it with `/fire door`, or move with `open_doors:True`.
refusal-would-sink = { $name } would sink if set down here. Carry them out of the water first.
refusal-carry-self = { $name } cannot carry themselves. Name someone else in `carry`.
refusal-can-walk = { $name } can still walk, so only their player or the GM can move them.
refusal-not-alight = { $name } is not alight.
refusal-already-rolled = { $name } has already had this round's extra save. Try again next round.
refusal-water-needs-no-roll = Deep water always works, so it needs no die. Leave `roll` out.
refusal-gm-douses = Only the GM can cast quench, or use more than { $limit } gallons or blankets at once. Try `amount:3 buckets`.
refusal-gm-chills = Only the GM can deal more than { $limit } cold damage. Try `amount:10d6`, or less.
refusal-gm-places = Only the GM can put a character straight onto a square. Use `/character move`.
refusal-cold-needs-amount = Say how much cold damage: `amount:2d6`, or `amount:7`.
refusal-quench-needs-none = Quench puts out the whole fire, so it takes no `amount`.
refusal-no-bucket-line = They have no bucket line to stop.
refusal-nothing-to-change = Give something to change, such as `/character edit hp:24` or `/character edit heal:5`.

## Maps

refusal-file-too-big = That file is past the limit of { $limit } MB. Export it again at 70 pixels a square or fewer.
refusal-download-failed = Discord did not hand the file over. Upload it again.
refusal-map-picture = I cannot read that kind of picture or video. Save it as PNG, JPEG or WebP.
refusal-map-binary = That file is not a picture, plain text or JSON. Save a map as PNG, a document as .txt, or a spreadsheet as .csv; see `/help topic:Your own maps`.
refusal-map-empty = That map has no squares. A text map looks like `ssdd..`, one character a square.
refusal-map-too-big = That map is { $width }×{ $height } squares, and the limit is { $limit }×{ $limit }. Export a part of it.
refusal-map-storeys = That map has { $count } storeys, and the limit is { $limit }. Leave some out; of a Watabou house or a Foundry scene, `floor` takes one.
refusal-map-squares = That map has { $count } squares on all its storeys, and the limit is { $limit }. Use a part of it.
refusal-map-storey-missing = That map lacks floor { $floor } (0 is the ground), and its storeys must stand one on another. In a text map, a line such as `ground floor`, `upstairs` or `floor 2` begins each.
refusal-map-storey-twice = “{ $text }”, at line { $row }, begins a storey that the map already has. A grid with no heading is the ground, `upstairs` is one flight up, and `floor 2` is two.
refusal-map-storey-empty = Nothing is drawn under “{ $text }”, at line { $row }. Draw that storey, or take the line out.
refusal-map-stairs = The `^` at line { $row }, column { $column } is stairs up, but there is no floor straight above it. Draw one under a line such as `upstairs`, from the same top left corner; `^` goes on the lower storey only.
refusal-map-title-or-row = Is “{ $text }” a title, or a row of the map? Give a title in `name`; make a row as wide as the next, or put a row of walls above it.
refusal-map-legend-walls = That map seems to have walls of `{ $text }`, which here is burning straw. Draw walls as `#` or `=`; for a ring of fire, draw `s` and light it with `at`.
refusal-map-legend-floor = That map seems to have a floor of `{ $text }`, which here is furniture. Draw floors as `.`, `d` or `s`, and walls as `#`.
refusal-map-legend-space = That map seems to have a floor of spaces (at { $at }), which here are open ground. Draw floors as `.`, `d` or `s`.
refusal-map-too-detailed = That file has far more in it than a map of 100×100 squares needs. Export a smaller part.
refusal-map-character = I do not know “{ $text }”, at row { $row }, column { $column } of the map. Use `#` `=` `+` `%` `^` `.` `d` `s` `o` `f` `t` `:` `_` `~` `x`, or a space. A storey's heading is such as `cellar`, `ground floor`, `upstairs` or `floor 2`, and a room's name is such as `Office: B7`.
refusal-map-truncated = That file ends too soon: it was cut off. Export or download it again.
refusal-map-json = That file's JSON is broken at line { $line }. Fix it there, or export it again.
refusal-map-nested = That JSON is nested too deeply to be a map. Export it again.
refusal-map-other-json = That JSON is not a map I know. I read Universal VTT, Foundry scenes, Watabou's Dwellings and One Page Dungeon, and `/fire export`.
refusal-map-field = In that file, “{ $part }” is missing, unknown, of the wrong kind or out of range. Export it again.
refusal-map-base64 = The art in that file is damaged: it is not valid base64. Export it again.
refusal-map-art = The art in that file is damaged, or is not PNG, WebP or JPEG. Export it again.
refusal-map-floor = That map has no floor { $floor }. It has: { $floors }.
refusal-export-newer = That export is from a newer Strayfire than this one. Ask the host to upgrade.
refusal-export-unsound = That export has been edited, and “{ $part }” no longer makes sense. Use the file as `/fire export` gave it.
refusal-export-too-many = That export has too many { $what ->
        [people] people in its story
        [sizes] changes of size in its story
        [ceilings] fallen ceilings in its story
        [lines] bucket lines
       *[objects] objects
    }: { $count }, where the limit is { $limit }. Use the file as `/fire export` gave it.
refusal-export-material = An export comes back as it was, so leave `material` out. `/fire edit` changes it afterwards.

## The rest

refusal-channel-hidden = You cannot see that channel. Choose one that you can read.
refusal-no-channel = Discord did not say which channel this is, so nothing was done. Try again in a text channel.
refusal-channel-read-only = You cannot write in that channel, so you cannot change its fire.
refusal-may-not-write = You cannot write in this channel, so this button is not for you. You can still follow the game with **Dice**.
refusal-bot-cannot-post = I cannot post in that channel, so nothing was changed. I need View Channel, Send Messages, Embed Links and Attach Files there; or give the command in that channel.
refusal-not-manager = That needs the Manage Server permission.
refusal-storage-full = This server has used up its { $megabytes } MB of storage, so nothing was changed. `/log`, `/fire export` and `/fire end` still work. To make room, someone with Manage Server can delete the server's data with `/forget`, or the bot's host can raise `SERVER_QUOTA_MB`.
refusal-ask-again = That question has expired, and nothing was deleted. Use `/forget` again.
refusal-log-empty = The log has nothing for that time. Try `/log span:everything`, or make a first entry with `/groupshot group:5`.
refusal-log-page = There is no page { $page }: the last is { $pages }.
refusal-log-too-big = One entry of that log is too big to upload here, even zipped. Try the other `format`.
refusal-still-working = I am still working on your last forecast, recap or log. Try again when it has arrived.
refusal-queue-full = I have too many long jobs waiting, so this was not done. Try again in a few seconds.
refusal-job-too-long = That was taking too long, so I gave it up. Try fewer rounds, a shorter stretch of the log or a smaller map.
refusal-job-too-big = That needs more memory than I have for it, so I gave it up. Try a shorter stretch of the log, a smaller map or smaller art.
refusal-forecast-too-far = This fire is too big to forecast so far ahead. Try fewer rounds than { $rounds }.
refusal-volley-dice = A volley can roll up to { $limit } dice of damage. With these dice, keep `shots` to { $shots } or fewer.
refusal-map-art-side = The map's art is over { $limit } pixels on one side. Export it again smaller, or without art.
refusal-slow-down = That is too fast for me, so this one was not played. Try again in { $seconds } s.
refusal-restarting = The bot is restarting, so this was not played. Try again in a few seconds.
refusal-too-busy = Too much happened there at once, so this was not played. Try again.
refusal-unknown-button = This version of the bot does not know that button or command. Reload Discord, or see `/help`.
refusal-impossible-value = `{ $what }` cannot be { $text }.
