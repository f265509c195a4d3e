command-fire-room = GM: name a room or a patch of ground, roof it, or make it the entrance
    .at-option = A square of the room, its name, or squares of ground: B7 upstairs, A1:C9
    .name-option = What to call it
option-roof = False opens it to the sky, and True covers it
option-ceiling = What its ceiling is made of. Stone never falls
option-entrance = True: Join puts players here

# A room that has no name goes by a number.
numbered-room = room { $number }
    .in = in room { $number }
    .to = To room { $number }

marked = 🏷️ { $place }: { $changes }
    .name = named “{ $name }”
    .roof = under a roof
    .no_roof = open to the sky
    .ceiling = a ceiling of { $material }
    .entrance = players join here
    .no_entrance = no entrance, so players join indoors
dead-end = 🧱 The way through { $at } is a dead end, since { $behind } is wall too. `/fire edit` with `empty` opens it.

refusal-nothing-to-mark = Say what to change there: `name`, `roof`, `ceiling` or `entrance`.
refusal-only-walls-there = { $text } is wall. Give a square of the floor.
refusal-ceiling-without-roof = A place that is open to the sky has no ceiling. Leave out `roof` or `ceiling`.
refusal-floor-overhead = The storey above { $text } is its ceiling. `/fire edit` changes that floor.
refusal-room-name-is-place = “{ $name }” already means a square or a kind of place, so a room cannot be called that. Add a word, as in “north { $name }”.
refusal-room-name-is-person = “{ $name }” is a character's name. Call the room something else.
refusal-room-name-is-list = “{ $name }” would be read as several places. Leave out its commas, semicolons and arrows.
refusal-map-name-line = Line { $row }, “{ $text }”, seems to name a room, but I cannot read its place. Write it like `Office: B7 upstairs` or `Yard: A1:C9`.
refusal-map-name-in-wall = Line { $row }, “{ $text }”, names a wall. Give a square of the room's floor. Column A is the leftmost that has any sign in it.
refusal-map-named-twice = Line { $row }, “{ $text }”, names the place that is already “{ $name }”. If it is on another storey, say which: `B7 upstairs`. Two rooms need a wall between them.
