# `ac`, `ally` and the two `roster-` counts are read back by the roster parser.
ac = AC { $ac }
ally = ally
typed-hp = hp { $hp }
typed-size = size { $size }
roster-enemies = { $digits } { $count ->
        [one] enemy
       *[other] enemies
    }
roster-allies = { $digits } { $count ->
        [one] ally
       *[other] allies
    }

nameless =
    .enemy = { $count ->
            [1] the target
           *[other] the enemies
        }
    .ally = { $count ->
            [1] an ally
           *[other] the allies
        }
    .neighbour = the fighter beside the target
    .shooter = the shooter
fighter-nameless =
    .enemy = fighter #{ $number }
    .ally = ally #{ $number }
fighter-numbered = { $name } #{ $number }
fighter-of = #{ $number } of { $count } { $name }
fighter-ally = { $name } (ally)

verdict =
    .hit = 🎯 Hits { $name }: { $working }, { $effect }
    .unknown = 🎯 On target at { $name }: { $working }, { $effect }
    .stopped = 🛡️ Stopped by the armour of { $name }: { $working }
    .natural_1 = 🛡️ On target at { $name }, but a natural 1 never hits
    .smoke = 💨 Lost in the smoke round { $name }
    .stray = ↪️ Strays to { $name }: { $working }, { $effect }
    .fumble = ↪️ Fumbled, at { $name }: { $working }, { $effect }
    .shortcut = ↪️ Unaimed, strays to { $name }: { $working }, { $effect }
    .loosed = ↪️ Strays to { $name }: { $working }, { $effect }
    .miss = 💨 Clean miss: { $total }, below the band { $band }
    .wide = 💨 Clean miss: { $total }, short of 10
effect =
    .hit = a hit
    .hit_for = a hit for { $damage }
    .unknown = hits AC { $ac } or worse
    .unknown_for = hits AC { $ac } or worse, for { $damage }
    .stopped = no hit
    .smoke = lost in the smoke
natural = a natural { $die }
friendly-fire =
    .hit = ⚠️ FRIENDLY FIRE: your own side is hit
    .unknown = ⚠️ FRIENDLY FIRE? Check the armour class
    .stopped = ⚠️ Into your own side, but no hit
    .smoke = ⚠️ Into your own side, but no hit

shot-by = **{ $who }** shoots into the group: { $group }
loosed-by = **{ $who }** makes a stray check against: { $group }
shot-at = At { $name }:
spare-die = The { $die } rolled at the table was not needed.
band = N = { $count }: { $working }.
band-rounded = N = { $count }, rounded to { $width }: { $working }.
band-none = None: the target stands alone.
d20 = d20 **{ $die }**
d20-by-hand = d20 **{ $die }** ✍️ (entered by hand)
term =
    .bonus = bonus
    .magic = magic
    .vs_armor = vs armour
    .range = range ({ $feet } ft)
step =
    .band = Band
    .aimed = Aimed roll
    .armour = Armour
    .stray = Stray check
    .smoke = Smoke
    .damage = Damage
    .damage_if = Damage, if it hits
course =
    .natural_20 = a natural 20
    .on_target = 10 or more: on target
    .stray = in the band: it strays
    .fumble = a natural 1: a fumble
    .miss = a clean miss
armour-check =
    .hit = 20 or more: a hit
    .stopped = short of 20: no hit
    .unknown = with AC it needs 20: hits AC { $ac } or worse
    .hopeless = no AC brings that to 20: no hit
    .natural_20 = a natural 20 always hits
    .natural_1 = a natural 1 never hits
smoke-check =
    .lost = d100 **{ $die }** → { $percent } or less: it misses
    .clear = d100 **{ $die }** → over { $percent }: the smoke does not help
least-damage = a hit deals at least **1**
shortcut =
    .used = ⏭️ Hopeless range (−{ $penalty } at { $feet } ft, bonus { $bonus }): the shortcut skips the aimed roll, and anyone in the group can be hit.
    .forced = ⏭️ The shortcut was asked for: no aimed roll, and anyone in the group can be hit.
    .available = ⏭️ The range is hopeless, so the shortcut is available: `shortcut:True` goes straight to the stray check.
setup =
    .aim = Aimed roll: d20{ $terms }
    .target = at { $name }
    .damage = damage { $dice }
    .smoke = smoke
    .fumbles = fumbles on

outcome =
    .hit = Hit
    .unknown = On target, AC needed
    .armour = Stopped by armour
    .smoke = Lost in smoke
    .stray_hit = Stray hit
    .stray_unknown = Stray, AC needed
    .stray_miss = Stray, no hit
    .miss = Clean miss
volley =
    .shots = Volley of { $count }
    .hits = { $count ->
            [one] 1 hit
           *[other] { $count } hits
        }
    .unknown = { $count } more may hit, depending on AC
    .allies = ⚠️ { $count } on your own side
    .at_risk = ⚠️ { $count } may hit your own side
    .maybe = { $count } may hit, each from this AC or worse: { $acs }
    .outcomes = Outcomes
    .by_ac = Further hits, by the enemy's AC
    .victims = Who is hit

odds =
    .group = Group: { $group }
    .hit = Hit { $chance }
    .on_target = On target { $chance }
    .stray_hit = stray hit { $chance }
    .stray_check = stray check { $chance }
    .ally = ally hit { $chance }
    .ally_at_most = ally hit { $chance } at most
    .ally_hit = Ally hit, among the strays
    .each_shot = Each shot
    .by_victim = The chance of being hit
    .needs_ac = { $least } to { $most }, depending on AC
    .by_ac = With an AC
    .expected = { $count ->
            [one] Expected from one shot
           *[other] Expected from { $count } shots
        }
    .enemies = Enemies
    .allies = ⚠️ Your own side
    .mean_hits = { $hits } hits
    .mean_damage = **{ $damage }** damage
    .no_mean = The mean of this damage cannot be worked out exactly.
    .any_ally = ⚠️ At least one hit on your own side: **{ $chance }**
    .sure_only = Rolls that depend on an AC you did not give are left out.

roster =
    .members = Members
    .saved = 💾 Saved **{ $name }** (N = { $count }). Type that name in `group`.
    .removed = 🗑️ Removed **{ $name }**.
    .count = 💾 { $count ->
            [0] No rosters are saved in this channel. Try `/group save name:melee members:4 orcs ac6, Boris ac2 ally`.
            [one] One roster is saved in this channel.
           *[other] { $count } rosters are saved in this channel.
        }
suggest =
    .group = N = { $count } · { $group }

ruler =
    .aimed = Aimed roll
    .stray = Stray check, before AC
zone =
    .miss = Miss
    .stray = Band
    .fumble = Fumble
    .stopped = Armour
    .unknown = On target
    .hit = Hit
stray-zone =
    .stopped = No hit
    .unknown = Depends on AC
    .hit = Hit
