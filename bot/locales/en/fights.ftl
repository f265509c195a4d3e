# Foes in a fire, and blows.
command-character-attack = Strike someone beside you, or shoot from afar
    .target-option = Whom to attack
    .bonus-option = The bonus to hit, if not the sheet's
    .damage-option = The damage dice, if not the sheet's
option-foe = GM: an enemy, who fights the party unbidden
option-attack = For blows: the bonus and the damage, such as +2 1d6
    .name = attack
option-bow = For shots: the bonus and the damage, such as +1 1d6
    .name = bow
option-orders = GM: what a foe does. A name without its number orders the set. It reveals the hidden
orders =
    .attack = attack: strike, shoot or close in
    .hold = hold: fight without moving
    .burn = burn: shoot flaming arrows at the building
    .flee = flee: leave the map

weapons =
    .title = Your weapons
    .button = Weapons…
    .attack = Blow: bonus and damage (empty if none)
    .bow = Bow: bonus and damage (empty if none)
weapon =
    .attack = blow { $bonus } { $damage }
    .bow = { $game ->
            [articles] bow { $bonus } { $damage }
           *[other] { $kind } { $bonus } { $damage }
        }
fight =
    .strike = Strike { $name }
    .shoot = Shoot { $name }
    .close_in = Close in on { $name }

# These follow a character's name.
joined-as-foe = joins as a foe ({ $at }) with { $sheet }
swung = strikes at { $whom }: { $roll } vs AC { $ac }, { $result }
fought =
    .hits = hits { $whom }
    .misses = misses { $whom }
    .strays = **hits { $whom } by mistake**
ordered =
    .attack = is ordered to attack
    .hold = is ordered to hold
    .burn = is ordered to burn the building
    .flee = is ordered to flee
    .lost_heart = loses heart
foe-is =
    .hold = holding
    .burn = told to burn
    .flee = fleeing
    .fled = has fled

# The line that foes share, and what they have just done.
foes = ⚔️ Foes: { $list }
    .up = { $count } fighting
    .fleeing = { $count } fleeing
    .asleep = { $count } asleep
    .down = { $count } down
    .fled = { $count } gone
foes-did =
    .hits = hit { $names }
    .strays = hit { $names } by mistake
    .misses = miss { $names }
    .burns = shoot fire
    .lost_heart = **lose heart**

refusal-weapon = I cannot read “{ $text }” as `{ $option }`. Give one attack: the bonus with its sign and then all its damage, such as `+2 1d6`, or else `none`.
refusal-weapon-ranged = “{ $text }” is a ranged attack. Give it as `bow`.
refusal-weapon-melee = “{ $text }” is a melee attack. Give it as `attack`.
refusal-character-which = “{ $text }” could be any of these: { $names }. Add the number.
refusal-weapon-dice = `{ $option }` can roll at most { $limit } dice.
refusal-no-weapon-given = Give at least one weapon, such as `+2 1d6`.
refusal-unarmed = { $name } has no weapon yet. Press **Weapons…** to put one on the sheet, or give both `bonus` and `damage`.
refusal-surrounded = Every square beside { $name } is taken. Shoot, or attack someone else.
refusal-nobody-to-attack = { $name } has no enemy in sight or within reach. Get nearer with **Move**.
refusal-range-unknown = One of you is off the map, so I do not know the range. Come onto it, or use `/fire shoot` with a `distance`.
refusal-no-foes = There are no foes in sight. Add some with `/character join foe:True`, or name hidden ones.
refusal-not-a-foe = { $name } is not a foe, and takes no orders. Foes come in with `/character join foe:True`.
refusal-orders-alone = Give `orders` with only a `name`, and make the other changes in a second command.

help-encounter =
    `/fire start scene:raid` is a fight that is ready to play: bandits at the inn, while its guests sleep. Players press **Join**, and then **Attack** or **Move**. The GM presses **Next round**, and the bandits act by themselves.

    To make your own:
    1. `/fire start scene:inn people:True source:none` lays out the inn, with nothing lit.
    2. `/character join name:Bandit count:3 foe:True at:J1:L1 attack:+2 1d6 bow:+1 1d6` brings in the enemy.
    3. `/character edit name:Bandit orders:burn` has them all shoot flaming arrows, until someone comes within 30 ft.
    4. `/character join name:Boris at:E1 hp:30 attack:+4 1d8 bow:+3 1d6` faces them.
    5. `/character attack target:Bandit 1 name:Boris` strikes from beside, or shoots from afar. An arrow may stray into whoever stands with its target.
    6. `/fire blast with:fireball at:Bandit 3 by:Boris` rolls every save and burns the building.

    💥 `/fire blast` also has burning hands, flasks, torches and cold spells. Give the caster's own `damage` and `dc`.
    🛢️ Burning oil lights even planks next round, unless someone smothers it. A torch lights only straw, thatch and oil.
