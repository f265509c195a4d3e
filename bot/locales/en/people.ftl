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
    .bandit = Bandit

people =
    .safe = { $count } safe
    .dead = { $count } dead
    .all_out = 🚪 Nobody you know of is in danger.
    .all_dead = 💀 Everyone you know of is dead.
    .in_danger = { $count } in danger
    .search_on = 🔦 There may be more to find. Search on with **Move**, until the GM presses **End**.
    .unsearched = 🔦 Not searched: { $rooms }

rescue =
    .won = 🏆 **The rescue is won:** { $saved } of { $all } saved
    .lost = 🕯️ **The rescue is lost:** { $saved } of { $all } saved
    .by = { $name } (by { $by })
    .saved = **Saved:** { $names }
    .inside = **Not saved:** { $names }
    .dead = **Died:** { $names }
    .party_safe = **Heroes who came through:** { $names }
    .party_inside = **Heroes still in danger:** { $names }
    .party_dead = **Heroes who died:** { $names }
    .undecided = 🔦 **No verdict yet:** there may be more to find. Search on with **Move**, until the GM presses **End**.

to-rescue =
    .wake = Wake { $name }
    .carry_on = Keep carrying { $name } outside

refusal-asleep = { $name } is asleep. Someone beside them can wake them with **Move**.
refusal-not-asleep = { $name } is not asleep.
refusal-people-need-scene = Only a built-in `scene` comes with people. Start without `people`, and add your own with `/character join count:`.
