help-start =
    I play two house rules, and roll every die in the open.

    🏹 **A first shot**
    `/groupshot group:5 distance:60 bonus:4 ac:6`
    shoots at one of five fighters. A near miss may stray into another. Only `group` is needed.

    🔥 **A first fire**
    1. `/fire start` sets a tavern alight, and makes you its GM.
    2. Players press **Join** and give a name.
    3. The GM presses **Next round**. In between, players press **Move**, **Douse** or **Done**; ⏳ marks who has still to act.
    4. `/fire end` ends it, with a recap.

    👀 **Arrived late?** `/fire status` tells the story so far, and `/log` has every die.

help-shooting =
    Armour class **descends** here: 9 is unarmoured, 2 is plate and shield.

    1. The aimed roll is d20 + bonus + magic − 1 for each full 10 ft.
    2. **10 or more** is on target, and hits if adding the AC makes 20.
    3. **10−N to 9** is the band, where N counts the group, less the target in a melee. The shot strays to someone else, and hits if a fresh d20 + their AC makes 20.
    4. Anything lower is a clean miss.

    🤺 **Into a melee**
    `/groupshot group:4 orcs ac6, Boris ac2 ally damage:1d6`
    🏹 **Twenty archers:** add `shots:20`
    📊 **Will I hit Boris?** `/odds group:orc ac6, Boris ac2 ally`
    💾 **Keep a roster:** `/group save`. With `hp` it takes casualties, and its card has **Shoot**, **Damage** and **Undo**. `/group list` shows the hit points
    ↪️ **A fumble, or a shot at nobody:** `/stray`
    🎲 **Other dice:** `/roll dice:2d6+1`, or `d20+5 adv`, `3d6!`, `8d10>=7`, `6x 4d6dl1`, `d20+6 dex save`

    Add `secret:True` to roll in private. `/settings` has fumbles, rounding and the shortcut for hopeless range.

help-fire =
    A fire is a creature with a Hit Die for each burning square. Each round it attacks what is next to it, and a square that has lost half its hit points catches.

    🔥 **Start:** `/fire start` for the tavern; `scene` for seven more buildings; `/fire start size:12x10 material:straw at:C4` for a plain room. `source:a dropped lamp` starts smaller.
    🛏️ **A rescue:** `/fire start scene:inn people:true` fills the scene with people to find, wake and carry out. For fireballs and flaming arrows, see `/help topic:encounter`.
    ▶️ **Play:** **Next round**, or `/fire tick rounds:10`. It stops early when the players must react. `targets:D2 x2, Boris` aims the attacks.
    ✏️ **Change anything:** `/fire edit at:C4 to:oil`, `/fire door`, and `/character join` for a bystander.
    ↩️ **A slip?** `/fire undo` takes back up to 50 steps. The same round then rolls the same dice.
    📬 **By post:** `/fire set pace:auto` pings the players, and plays each round when all are done. `strict:True` holds them to 30 ft and one action.
    🔮 **What next?** `/fire forecast`, for your eyes only.
    🏁 **Finish:** `/fire end`, or `/fire export` to go on elsewhere.

    Each channel or thread has its own fire. Its GM is whoever started it, anyone with the GM role from `/settings`, or anyone with Manage Server.

help-characters =
    Armour class **ascends** here: 10 is unarmoured.

    🙋 **Join** needs only a name. `/character edit` adds armour and gear, and your figures are remembered for the next fire.
    🏃 **Move**, or `/character move to:outside`. No grid is needed: `inside`, `near`, `smoke`, a room or a name will do. `carry:Anna` fetches her on the way.
    💧 **Douse**, or `/fire douse with:water amount:2 buckets`. Each gallon deals 1d6, and each 10 damage clears a square. `repeat:True` is a bucket line.
    🧯 **Put myself out** rolls on the ground for a save at +4, or jumps into water. To help someone else, **Douse** them.
    🪓 **Trapped?** `/character break at:wall`, or `/character jump` from a window. Other storeys are `upstairs`, `cellar` or `C4 floor 2`.
    🚪 `/fire door at:door` shuts the nearest door on the smoke.

    ⚠️ **What hurts:** flames beside you attack, and flames under you always hit. Smoke calls for Fortitude every round, a little harder each time, and chokes you on a failure. Heat builds by the minute. After 10 rounds beams fall, and after 10 minutes the ceiling may.

help-maps =
    Give `/fire start` a file in `map`:
    • **Universal VTT** (.dd2vtt, .uvtt, .df2vtt) from Dungeondraft and others. If it is over Discord's upload limit, export it again at 70 pixels a square, or as WebP. `indoors` corrects what is under a roof.
    • **Watabou's** Dwellings (the whole house, or one `floor`) or One Page Dungeon, as JSON
    • a file from `/fire export`
    • a **text map**, which you can also paste, with `scene:Paste a text map…`
    ```
    ########
    #ssd..f#
    #sxd...+
    ########
    ```
    `#` stone wall · `=` timber wall · `+` door · `%` window · `^` stairs up · `.` planks · `d` dry boards · `s` straw · `o` oil · `f` furniture · `t` thatch · `:` stone floor, which burns overhead in a wooden room · `_` firebreak, all stone · `~` deep water · `x` burning straw · a space is outdoors

    For more storeys, draw each from the same top left corner, under a line such as `upstairs`, `floor 2`, `cellar` or `roof`.

    The limits are 100×100 squares, 8 storeys, and 20,000 squares in all. Without `at` or an `x`, nothing is lit until you choose with `/fire edit`.

help-typing =
    🎲 **Dice:** `d6` `2d6+1` `d20 -5` `d6+d4` `d%` `1к6` `4d6kh3` `2d6ro1` `3d6x10` `4dF`
    📏 **Distance:** `60` `60 ft` `20 yd` `18 m` `12 squares`
    🛡️ **Shooting AC:** `6` `-2` `7[12]` `aac 15` `plate` `chain + shield`
    👥 **Group:** `5`, or `5 goblins, ogre ac5, archer x2, Boris ac2 ally`; `troll hp 6d8 size 2`; a stat line: `Orc (6): AC 6 [13], HD 1, hp 4`
    🗺️ **Squares:** `C4` `B2:D5` `C4, D4`; **edges:** `C4|D4` `B2:B5 east`
    📍 **Places:** `outside` `inside` `smoke` `near` `fire` `water`, a room, a character
    💧 **Water:** `3` `3 gal` `10 l` `2 buckets`
    🎒 **Gear:** `cloak, rope, bow, spellbook 4 hp`

    I never guess. If I cannot read something, only you are told, and nothing changes.

help-privacy =
    I store what you roll and do through my commands, with your Discord id and display name; also rosters, characters' figures, uploaded maps and settings. I cannot read your messages.

    `/forget` deletes your data or, with Manage Server, the server's. A server's data is also deleted 30 days after I am removed from it.

    The shooting rule is by **Daniel Collins**. The fire rules are by **Justin Alexander**, whose article is published under the Open Game License 1.0a. Other figures are from the 3.5 System Reference Document.
