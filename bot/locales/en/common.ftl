die-letter = d
the-gm = GM
more = …and { $count } more
more-lines = …and { $count } more in `/log`
more-in-file = …and { $count } more in the attached file
and-more = { $some } and { $count } more
damage-total = { $count } damage
nonlethal-total = { $count } nonlethal
dice-in-file = Every die is in the attached file.
roll-by = Rolled by { $who }
die-mark =
    .r = rerolled
    .e = exploded
    .d = dropped
    .s = success
d66-note = This die has 66 sides. For a table from 11 to 66, roll `d6x10+d6`.
revealed = Rolled in secret earlier, and now revealed.
posted = Done. The card is in the fire's channel: { $link }
more-help = More help

button =
    .again = Shoot again
    .reveal = Reveal
    .next = Next round
    .minute = +1 minute
    .undo = Undo
    .join = Join
    .move = Move
    .douse = Douse
    .attack = Attack
    .extinguish = Put myself out
    .recap = Draw the recap
    .done = Done
    .dice = Dice
    .through = Open it and go
    .end = End
    .end_now = End it for good
    .earlier = The round before

apology = 😞 Sorry, something went wrong on my side. `/log` shows whether your command was played.
undelivered = ⚠️ Discord did not post the card, but the command may have been played. Check `/fire status` or `/log` before you repeat it.
card-is-late = ⏳ It was played, but Discord has not taken the card. I will post it as soon as I can, so do not repeat the command.
database =
    .played = ⚠️ Your command was played, but then the bot's database stopped answering. Do not repeat it: `/fire status` or `/log` shows the result.
    .locked = ⚠️ Another program has locked the bot's database, so nothing was changed. Try again in a moment.
    .outdated = ⚠️ The bot is being upgraded, and this older copy of it may no longer use the database. Wait a moment, then check `/fire status` or `/log` before you try again.
    .full = ⚠️ The bot cannot write to its disk, which may be full, so nothing was changed. Tell whoever hosts it, and try again once there is room.
    .damaged = ⚠️ The bot's database is damaged. Tell whoever hosts it to run `strayfire check`.
    .gone = ⚠️ The bot's database is not answering. Wait a moment, then check `/fire status` or `/log` to see whether this command was played.

settings =
    .shown = ⚙️ The settings here. Anyone with Manage Server can change them.
    .changed = ⚙️ Saved.
    .language = Language
    .gm_role = GM role
    .fumbles = Fumbles
    .shortcut = Shortcut at hopeless range
    .round_groups = Round the group's size
    .no_role = none
    .on = on
    .off = off

forget =
    .ask = 🗑️ Delete stored data? This cannot be undone. To keep it, dismiss this message.
    .me = **Your data, everywhere:** your shots and rolls, your characters' remembered stats, and everything from your DMs with the bot. What you did in a shared fire stays, without your name. Your characters there keep their names and pass to the GM, as do your private rosters.
    .server = **This server's data:** every fire, running or ended, the whole log, the rosters, the remembered characters and the settings.
    .me_button = Delete my data
    .server_button = Delete this server's data
    .me_done = Your data has been deleted.
    .server_done = This server's data has been deleted.

log =
    .title = Strayfire log
    .entries = 📜 The log: { $count ->
            [one] one entry
           *[other] { $count } entries
        }.
    .page = This is page { $page } of { $pages }; for older entries, add `page:{ $next }`.
    .last_page = This is the oldest of { $pages } pages.
    .part = 📜 Part { $part }.
    .in_brief = In brief: { $fire }
    .someone = Someone
    .secret = secret: only you see it
    .undone = undone
    .shot = { $who } shoots
    .roster = { $who } changes a roster
    .roll = { $who } rolls
    .start = { $who } starts a fire: { $fire }
    .tick = { $who } plays on
    .action = { $who } acts
    .undo = { $who } takes back the last step
    .gm = { $who } hands the fire to another GM
    .handed_to = { $who } hands the fire to { $gm }
    .end = { $who } ends the fire: { $fire }
    .round = Round { $round }
    .quiet = Rounds { $first }–{ $last }: no dice are rolled
    .gm_is = The GM: { $gm }

