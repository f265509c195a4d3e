help-start =
    I run two house rules, for shooting into a group and for burning buildings, and I show every die.

    🏹 **A first shot**
    `/groupshot group:5 distance:60 bonus:4 ac:{ AC(6) }`
    shoots at one of five fighters. A near miss may stray into another. Only `group` is needed.

    🔥 **A first fire**
    1. `/fire start` sets a tavern alight, and makes you its GM.
    2. Players press **Join** and give a name.
    3. They press **Move**, **Douse** or **Done**. ⏳ marks who has still to act.
    4. The GM presses **Next round**, and the fire takes its turn.
    5. `/fire end` ends it, with a recap.

    🎲 **Your own game:** `/settings` sets the `system`: B/X, Basic Fantasy, 3.5 or 5e. Then type what is on your sheet.
    👀 **Arrived late?** `/fire status` tells the story so far, and `/log` has every die.

help-shooting =
    { help-shot-ac }

    1. The aimed roll is d20 + bonus + magic. { help-range }
    2. **10 or more** is on target, and hits if { help-to-hit }
    3. A near miss **strays** to someone else. A fresh d20 is rolled against their AC, with only the magic bonus.
    4. Anything lower is a clean miss.

    The near misses are the **band**, from 10 − N to 9. **N** is how many are in the way: the whole group or, in a melee, all but the target. With N = 4, a roll of 6 to 9 strays.

    🤺 **Into a melee:** `/groupshot group:4 orcs ac{ AC(6) }, Boris ac{ AC(2) } ally damage:1d6`. Add `shots:20` for a volley, or `secret:True` to roll in private.
    📊 **Will I hit Boris?** `/odds group:orc ac{ AC(6) }, Boris ac{ AC(2) } ally`
    💾 **A whole fight:** `/group save` keeps a roster. Give it `hp`, and it tracks wounds. Save the party once, with `ally` after each name, and the foes as another roster; `private:True` hides their hit points.
    👹 **They shoot back:** press **They shoot**, or type `/groupshot group:party by:orcs`.
    ⚔️ **The sides close in:** `/group show name:orcs, party` puts both on one card.
    🧳 **Next week, in another thread:** `/group copy` brings the party, with its wounds.
    ↪️ **A fumble, or a shot at nobody:** `/stray`
    🎲 **Other dice:** `/roll dice:2d6+1`
    ⚙️ `/settings` has your game's `system`, and the optional rules.

help-fire =
    A fire is a creature with a Hit Die for each burning square. Each round it attacks what is next to it. A square catches fire when it has lost half its hit points.

    🔥 **Start:** `/fire start` lights the tavern, and `scene` has eight more. For a plain room: `/fire start size:12x10 material:straw at:C4`.
    🛏️ **A rescue:** `/fire start scene:inn people:true`. For fireballs and arrows, see `/help topic:encounter`.
    ▶️ **Play:** **Next round**, or `/fire tick rounds:10`, which stops when the players must react.
    ✏️ **Change things:** `/fire edit at:C4 to:oil`. `/character join` adds a bystander, and `/fire set` a wind, bleeding or carried water.
    ↩️ **A slip?** `/fire undo` takes back up to 50 steps. A replayed round rolls the same dice.
    📬 **By post:** `/fire set pace:auto` pings the players, and plays each round when all are done.
    🔮 **What next?** `/fire forecast`, for your eyes only.
    💾 **Your own scene:** prepare it in a DM with me. `/fire room` names rooms, `/fire forecast party:4` rehearses it, and `/fire save` keeps it for any server.
    🏁 **Finish:** `/fire end`, or `/fire export` to go on elsewhere.

    Each channel or thread has its own fire. Whoever starts it is the GM, as is anyone with Manage Server or the GM role from `/settings`.

help-characters =
    🙋 Press **Join**, and give a name. { help-sheet }

    Each round, ⏳ marks who has still to act.
    🏃 **Move** lists where you can go and what you can do: search, wake, carry, give first aid, jump. Each choice says what it risks.
    ⚔️ **Attack** strikes or shoots. An arrow may stray into a friend.
    💧 **Douse** fights the fire, or puts a friend out.
    ✅ **Done** ends your turn.

    ⚠️ Flames beside you attack. Smoke hides people, and calls for a harder { $smoke_save } save each round. Beams fall after 10 rounds.

    You can type, too: `/character move to:outside`, `/character help who:Anna heal:1d8+1`, or `/character edit` for armour and gear. `/fire status` tells the story so far.

help-maps =
    Give `/fire start` a file in `map`:
    • a **picture**, with its squares in `size` or in its name: `mill-25x30.jpg`
    • a **Foundry** scene as JSON. `art` lays a picture under any map.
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
    🎲 **Dice:** `d6` `2d6+1` `d6+d4` `d%` `d20+5 adv` `3d6!` `4d6kh3` `2d6ro1` `3d6x10` `4dF` `8d10>=7` `1к6`; in `/roll`, also `6x 4d6dl1` and `d20+6 dex save`
    📏 **Distance:** `60` `60 ft` `20 yd` `18 m` `12 squares`
    🛡️ **Shooting AC:** { help-typed-ac }
    👥 **Group:** `5`, or `5 goblins, ogre ac{ AC(5) }, archer x2, Boris ac{ AC(2) } ally`; `troll hp 6d8 size 2 attack +6 1d6`; `1d6 wolves`, when saved; a stat block from a book: `Orc (6): AC { AC(6) }, HD 1, Dmg 1d6`; saved rosters: `orcs, party`
    🗺️ **Squares:** `C4` `B2:D5` `C4, D4` `C4 floor 2`; **edges:** `C4|D4` `B2:B5 east`
    📍 **Places:** `outside` `inside` `smoke` `near` `fire` `water` `upstairs` `cellar`, a room, a character
    💧 **Water:** `3` `3 gal` `10 l` `2 buckets`
    🎒 **Gear:** `cloak, rope, bow, spellbook 4 hp`

    I never guess. If I cannot read something, I tell only you, and nothing changes.

help-privacy =
    I store what you roll and do through my commands, with your Discord id and display name; also rosters, characters' stats, uploaded maps, saved scenes and settings. I cannot read your messages.

    `/forget` deletes your data or, with Manage Server, the server's. A server's data is also deleted 30 days after I am removed from it.

    The shooting rule is by **Daniel Collins**. The fire rules are by **Justin Alexander**, whose article is published under the Open Game License 1.0a. Other figures are from the System Reference Documents of 3.5, 5e (SRD 5.1, by Wizards of the Coast, CC BY 4.0) and Old-School Essentials, and from Basic Fantasy.
