# `ac`, `ally` and the two `roster-` counts are read back by the roster parser.
ac = AC { $ac }
ally = ally
on-our-side = { ally }
typed-attack = attack { $attack }
typed-enemy = enemy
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
    .enemy = fighter { $number }
    .ally = ally { $number }
fighter-numbered = { $name } { $number }
fighter-the = the { $name }
fighter-ally = { $name } (ally)

verdict =
    .hit = 🎯 Hits { $name }
    .hit_for = 🎯 Hits { $name } for { $damage }
    .critical = { $hit } · 💥 critical
    .unknown = 🎯 On target: hits { $name } at AC { $ac } or worse
    .unknown_for = 🎯 On target: hits { $name } for { $damage } at AC { $ac } or worse
    .stopped = 🛡️ Stopped by the armour of { $name }
    .natural_1 = 🛡️ On target, but a natural 1 misses { $name }
    .smoke = 💨 Lost in the smoke around { $name }
    .stray = ↪️ Strays to { $name }, { $effect }
    .fumble = ↪️ A fumble: it flies at { $name }, { $effect }
    .shortcut = ↪️ Unaimed, strays to { $name }, { $effect }
    .loosed = ↪️ Strays to { $name }, { $effect }
    .miss = 💨 Clean miss
effect =
    .hit = and hits
    .hit_for = and hits for { $damage }
    .unknown = and hits AC { $ac } or worse
    .unknown_for = and hits AC { $ac } or worse for { $damage }
    .stopped = and misses ({ $sum })
    .smoke = and is lost in the smoke
no-ac-enough = a roll of { $total } is too low for any AC
natural = a natural { $die }
friendly-fire =
    .hit = ⚠️ FRIENDLY FIRE: your own side is hit
    .unknown = ⚠️ FRIENDLY FIRE? Check the armour class
    .stopped = ⚠️ Into your own side, but no hit
    .smoke = ⚠️ Into your own side, but no hit

shot-by = **{ $who }** shoots into the group: { $group }
shot-for = **{ $who }**, as **{ $by }**, shoots into the group: { $group }
the-enemies = the enemies
the-enemy = the enemy
loosed-by = **{ $who }** makes a stray check against: { $group }
shot-at = At { $name }:
spare-die = The { $die } rolled at the table was not needed.
spare-ac = `ac` was not needed: everyone here has an AC already.
band = With N = { $count } in the way, a shot strays on { $working }.
band-rounded = With N = { $count } in the way, rounded to { $width }, a shot strays on { $working }.
band-none = The target stands alone, so nothing strays.
d20 = d20 **{ $die }**
d20-by-hand = d20 **{ $die }** ✍️ (entered by hand)
term =
    .bonus = bonus
    .magic = magic
    .vs_armor = vs armour
    .at_range = { $weapon }, { $feet } ft
    .range = { $game ->
            [articles] range ({ $feet } ft)
           *[other] range ({ term.at_range })
        }
step =
    .band = Band
    .aimed = Aimed roll
    .armour = Armour
    .stray = Stray check
    .smoke = Smoke
    .critical = Critical
    .damage = Damage
    .damage_if = Damage, if it hits
course =
    .natural_20 = a natural 20
    .on_target = 10 or more: on target
    .meets_ac = enough for so poor an AC: on target
    .stray = in the band: it strays
    .fumble = a natural 1: a fumble
    .miss = a clean miss
against-ac = { $game ->
        [articles] { $start } + { $armour } = { $total }
        [bx] { $roll } against { $armour }, which takes { $needed }
       *[other] { $roll } against { $armour }
    }
armour-check =
    .hit = { $game ->
            [articles] 20 or more: a hit
           *[other] a hit
        }
    .stopped = { $game ->
            [articles] short of 20: no hit
           *[other] no hit
        }
    .unknown = { $game ->
            [articles] roll + AC must make 20, so it hits AC { $ac } or worse
           *[other] it hits AC { $ac } or worse
        }
    .hopeless = { $game ->
            [articles] no AC brings that to 20: no hit
           *[other] too low to hit
        }
    .natural_20 = a natural 20 always hits
    .natural_1 = a natural 1 never hits
smoke-check =
    .lost = d100 **{ $die }** → { $percent } or less: it misses
    .clear = d100 **{ $die }** → over { $percent }: the smoke does not help
least-damage = a hit deals at least **1**
shortcut =
    .used = ⏭️ Hopeless range (−{ $penalty } at { $feet } ft, level { $level }): the shortcut skips the aimed roll, and anyone in the group can be hit.
    .forced = ⏭️ The shortcut was asked for: no aimed roll, and anyone in the group can be hit.
    .available = ⏭️ The range is hopeless: `shortcut:True` would skip the aimed roll and go straight to the stray check.
setup =
    .aim = Aimed roll: d20{ $terms }
    .target = at { $name }
    .damage = damage { $dice }
    .shooter_ac = the shooter's AC { $ac }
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
    .criticals = 💥 { $count } critical
    .damage = { $damage } damage
    .outcomes = Outcomes
    .by_ac = More hits, if the enemy's AC is
    .victims = Who is hit

odds =
    .by = Who shoots: { $by }
    .group = Group: { $group }
    .hit = Hit { $chance }
    .on_target = On target { $chance }
    .stray_hit = stray hit { $chance }
    .stray_check = stray check { $chance }
    .ally = ally hit { $chance }
    .ally_by_ac = ally hit { $chance }, by AC
    .ally_hit = ⚠️ Your own side is hit, per shot
    .critical = ↳ critical: { $chance }
    .each_shot = Each shot
    .by_victim = The chance of being hit
    .range = { $least } to { $most }
    .ranges = Some ACs are missing, so each range runs from AC { $best } to AC { $worst }.
    .by_ac = If the missing AC is
    .expected = { $count ->
            [one] Expected from one shot
           *[other] Expected from { $count } shots
        }
    .enemies = Enemies
    .allies = ⚠️ Your own side
    .mean_hits = { $hits } hits
    .mean_damage = **{ $damage }** damage
    .no_mean = I cannot work out the exact average of this damage.
    .any_ally = ⚠️ At least one hit on your own side: **{ $chance }**
    .nobody_drops = That is if nobody drops during the volley.

roster =
    .members = Members
    .saved = 💾 Saved **{ $name }** ({ $n }). To shoot into it, type that name as the `group`.
    .copied = 💾 Brought **{ $name }** here, with its wounds ({ $n }).
    .edited = 💾 Changed **{ $name }** ({ $n }).
    .shown = 🏹 **{ $name }** ({ $n })
    .damaged = ⚔️ **{ $name }**: { $amount } damage
    .healed = 🩹 **{ $name }**: { $amount } hp of healing
    .healed_up_to = 🩹 **{ $name }**: healing of up to { $amount } hp
    .set = ⚔️ **{ $name }**
    .reset = 🔄 **{ $name }**: everyone stands, unhurt.
    .undone = ↩️ Undone in **{ $name }**
    .down = 💀 Down: { $names }
    .n = N = { $count } in the way
    .alone = N = 0: nobody else is in the way
    .where_hp = `/group list` shows the hit points.
    .edit_undone = ↩️ Took back an edit of **{ $name }**.
    .left = Enemies left: { $names }
    .number = #{ $number }
    .new_n = now **N = { $count }** in the way
    .beaten = 🏁 No enemy is left standing.
    .strength = Standing: { $standing }. N = { $count } in the way.
    .hp = { $hp }/{ $full } hp
    .removed = 🗑️ Removed **{ $name }**.
    .still_named = It is still named in: { $names }. Save a roster of that name again, or take it out with `/group edit`.
    .includes = 🔗 Shares its wounds with: { $names }
    .by = Changed by { $who }
    .private = 🔒 Hit points, for you and the GM only
    .private_hint = `/group show` puts the card on the table without them, and `/group list` shows them to you again.
    .private_alone = ⚠️ The rosters that it names are not covered: each is private only if it was saved so.
    .count = 💾 { $count ->
            [0] No rosters are saved in this channel. Try `/group save name:melee members:4 orcs ac{ AC(6) }, Boris ac{ AC(2) } ally`.
            [one] One roster is saved in this channel.
           *[other] { $count } rosters are saved in this channel.
        }
condition =
    .standing = standing
    .hurt = hurt
    .down = down
conditions =
    .standing = standing: { $numbers }
    .hurt = hurt: { $numbers }
    .down = down: { $numbers }
now =
    .standing = { $name } is unhurt
    .hurt = { $name } is hurt
    .down = { $name } is down
    .gained = { $now } (+{ $hp } hp)
casualties =
    .dropped = 💀 down
    .count = 💀 { $count } down
    .secret = A secret shot changes no roster, so nobody loses hit points.
    .held = Shots left unfired: { $count }.
    .no_ac = Without an AC, nobody loses hit points. If it hit, use `/group hit`.
    .no_damage = No damage was given, so nobody loses hit points.
    .unsaved = I keep hit points only for fighters of a saved roster: see `/group save`.
roster-edit =
    .came = Joined the roster: { $names }
    .back = Back as they were: { $names }
    .left = Left the roster: { $names }
    .joined = Now includes: { $names }
    .parted = No longer includes: { $names }
    .renumbered = New numbers: { $names }
    .renamed = Renamed, with any wounds kept: { $names }
    .refigured = New stats, with any wounds kept: { $names }
    .no_hp = No hit points now, so only who is down is kept: { $names }
    .fell = Down, since their wounds are now too many: { $names }
roster-log =
    .edit_undone = Took back an edit of **{ $name }**
    .saved = Saved **{ $name }**
    .copied = Brought **{ $name }** from another channel
    .edited = Changed the members of **{ $name }**
    .removed = Removed **{ $name }**
    .shot = Casualties in **{ $name }**
    .damaged = Damage in **{ $name }**: { $amount } hp
    .healed = Healing in **{ $name }**: { $amount } hp
    .healed_up_to = Healing in **{ $name }**: up to { $amount } hp
    .set = Set by hand in **{ $name }**
    .reset = Stood everyone up in **{ $name }**
    .undone = Undid a change to **{ $name }**
roster-button =
    .shoot = Shoot
    .they_shoot = They shoot
    .shoot_at_them = Enemies shoot
    .damage = Damage
shoot-form =
    .title = Shoot: { $name }
    .title_by = { $by } → { $name }
    .target = Target
    .anyone = Any enemy
    .bonus = Attack bonus
    .distance = Distance (a bare number is feet)
    .damage = Damage
    .magic = Magic bonus
    .shots = How many shoot
    .bonus_hint = { $game ->
            [fifth] For example, +5 or +5 adv
            [bx] For example, +1 or THAC0 18
           *[other] 0
        }
    .distance_hint = For example, 60. Blank: no range penalty
    .damage_hint = { $game ->
            [articles] For example, 1d6. Blank: no damage
           *[other] For example, 1d6; or longbow 1d8, to change your bow
        }
    .magic_hint = Added to the bonus, and to a stray, but not to damage
damage-form =
    .hint = For example, 1d8+1
    .title = Damage: { $name }
    .who = Who
    .damage = Damage: a number or dice
    .heal = Or healing

# A shot by the enemies is told from their side. Each of these then takes the place of the message without `their-`.
their-on-our-side = (their own)
their-fighter-ally = { $name } (their own)
their-roster-enemies = { $digits } { $count ->
        [one] target
       *[other] targets
    }
their-roster-allies = { $digits } { $count ->
        [one] friend of theirs
       *[other] friends of theirs
    }
their-nameless =
    .enemy = { $count ->
            [1] the target
           *[other] the targets
        }
    .ally = { $count ->
            [1] one of their own
           *[other] their own
        }
their-fighter-nameless =
    .ally = their fighter { $number }
their-friendly-fire =
    .hit = ⚠️ FRIENDLY FIRE: they hit their own side
    .stopped = ⚠️ Into their own side, but no hit
    .smoke = ⚠️ Into their own side, but no hit
their-volley =
    .allies = ⚠️ { $count } on their own side
    .at_risk = ⚠️ { $count } may hit their own side
    .by_ac = More hits, if the targets' AC is
their-odds =
    .ally = their own hit { $chance }
    .ally_by_ac = their own hit { $chance }, by AC
    .ally_hit = ⚠️ Their own side is hit, per shot
    .enemies = Their targets
    .allies = ⚠️ Their own side
    .any_ally = ⚠️ At least one hit on their own side: **{ $chance }**
their-chart =
    .ally_hit = Their own hit
their-roster =
    .left = Still standing: { $names }
    .beaten = 🏁 Nobody is left for them to shoot at.
their-shoot-form =
    .title = Enemies shoot: { $name }
    .anyone = Anyone

refusal-roster-too-long = “{ $text }” is too long for a form. Change the attached text, and give it as `members`.
refusal-roster-changed = Someone changed “{ $text }” while the form was open, so nothing was saved. Your text is attached: open `/group edit` again.
refusal-roster-hp-limit = A roster tracks hit points for at most { $limit } fighters, rolled with at most { $dice } dice. Leave `hp` off the rank and file.
refusal-roster-beaten = No enemy is left standing in “{ $text }”. `/group reset` stands everyone up.
refusal-party-beaten = In “{ $text }”, everyone whom they could shoot at is down. `/group reset` stands everyone up.
refusal-no-party = I know of nobody for “{ $text }” to shoot at. Save the party with `ally` after each name: `/group save name:party members:Boris ac{ AC(4) } hp9 ally`.
refusal-by-unknown = I cannot find “{ $text }” among the fighters or the rosters here. For `by`, give a fighter, a roster, or `enemies`.
refusal-by-down = “{ $text }” is down, and cannot shoot.
refusal-own-shooter-down = You last shot as “{ $text }”, who is down. To shoot as someone else, use `/groupshot` once with their name as `by`.
refusal-by-both-sides = “{ $text }” is not all on one side. For `by`, give one fighter, or `enemies`.
refusal-by-no-target = Everyone in that group is on the side of “{ $text }”. `group` is whom they shoot at, as in `/groupshot group:party by:orcs`.
refusal-roster-private = “{ $text }” is private. Anyone may shoot at it or deal it damage; for all else, an undo too, ask its owner or the GM.
refusal-roster-copy-private = That would copy a private roster's hit points into “{ $text }”, which anyone can see. Save the copy as a new roster.
refusal-roster-circle = A roster cannot include itself, as here: { $names }. Take one of those names out.
refusal-roster-named-twice = The roster “{ $text }” would be in the group twice, perhaps once within another roster. `/group list` shows what each includes.
refusal-roster-namesakes = “{ $text }” is in both “{ $one }” and “{ $other }”, so I could not tell them apart in one group. Rename one with `/group edit`.
refusal-roster-nameless-twice = “{ $text }” would have two nameless entries that look alike. Count them together, or give them names.
refusal-roster-too-deep = “{ $text }” includes too much: rosters may lie { $depth } deep, and a group may have { $limit } of them.
refusal-roster-part-gone = “{ $name }” includes the roster “{ $text }”, which was removed. Save “{ $text }” again, or take it out with `/group edit`.
refusal-roster-not-there = No roster in that channel is called “{ $text }”. Saved there: { $names }.
refusal-roster-here-already = This channel has its own “{ $text }”, so nothing was copied. `/group remove` makes way for the copy.
refusal-nobody-stands = Everyone in that roster is down. `/group reset` stands them up.
refusal-roster-unhurt = Nobody in “{ $text }” is hurt or down.
refusal-roster-no-undo = There is nothing to undo in “{ $text }”.
refusal-roster-undone = That change to “{ $text }” has been undone already, or is too old. `/group show` tells how things stand.
refusal-roster-undo-later = A later change to “{ $text }” depends on that one. Take the later one back first, with `/group undo`.
refusal-target-down = “{ $text }” is down. Choose another target.
refusal-hit-how = Name 1 to { $limit } fighters, and give exactly one of `damage`, `heal` and `down`.
refusal-hit-no-change = That would change nothing for “{ $text }”. `/group list` has everyone's hit points.
refusal-fighter-no-hp = “{ $text }” has no hit points in the roster. Use `down`, or add `hp` with `/group edit`.
refusal-fighter-which = There are { $count } of those. Add a number to say which: “{ $text } 1”.
refusal-fighter-unknown = “{ $text }” is not in the roster, which has: { $names }.

suggest =
    .group = N = { $count } · { $group }
    .enemies = enemies

ruler =
    .aimed = Aimed roll
    .stray = { $game ->
            [articles] Stray check, before AC
           *[other] Stray check
        }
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
