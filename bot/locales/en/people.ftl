# The people to be saved.

person =
    .guest = Guest
    .child = Child
    .innkeeper = Innkeeper
    .cook = Cook
    .drunk = Drunkard
    .baker = Baker
    .apprentice = Apprentice
    .weaver = Weaver
    .grandmother = Grandmother
    .groom = Groom
    .tramp = Tramp
    .farmer = Farmer
    .watchman = Watchman
    .clerk = Clerk
    .porter = Porter
    .captain = Captain
    .sailor = Sailor
    .passenger = Passenger
    .librarian = Librarian
    .scribe = Scribe
    .soldier = Soldier
    .prisoner = Prisoner

people =
    .more = { $count } more in danger
    .safe = safe: { $names }
    .dead = 💀 { $names }
    .all_out = 🚪 Everyone you know of is out of danger. Search on, or let the GM end it with `/fire end`.
    .all_out_or_dead = 🚪 Everyone you know of is out or dead. Search on, or let the GM end it with `/fire end`.
    .all_dead = 💀 Everyone you know of is dead. The GM can end it with `/fire end`.

rescue =
    .won = 🏆 **The rescue is won:** { $saved } of { $all } saved
    .lost = 🕯️ **The rescue is lost:** { $saved } of { $all } saved
    .by = { $name } (by { $by })
    .saved = **Saved:** { $names }
    .inside = **Left to the fire:** { $names }
    .dead = **Died:** { $names }
    .party_safe = **Heroes who came through:** { $names }
    .party_inside = **Heroes still in danger:** { $names }
    .party_dead = **Heroes who died:** { $names }

to-rescue =
    .wake = Wake { $name }
    .carry_on = Keep carrying { $name } outside

refusal-asleep = { $name } is asleep. Someone beside them can wake them with **Move**.
refusal-not-asleep = { $name } is not asleep.
refusal-people-need-scene = Only a built-in `scene` comes with people. Start without `people`, and add your own with `/character join count:`.
