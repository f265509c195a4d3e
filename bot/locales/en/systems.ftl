# The game systems. Every message may use these, which are those of the table's own system:
#   $game, $flames_save and $smoke_save, from below;
#   $shot_ac and $sheet_ac, each `ascending` or `descending`; and $saves, which is `bonus` or `target`;
#   AC(6), which is that descending AC as the table would type it in a shot.
system-articles = The two articles
    .game = articles
    .flames_save = Reflex
    .smoke_save = Fortitude
system-bx = B/X and Old-School Essentials
    .game = bx
    .flames_save = Breath
    .smoke_save = Death
system-basic_fantasy = Basic Fantasy
    .game = basic_fantasy
    .flames_save = Dragon Breath
    .smoke_save = Death Ray
system-35 = D&D 3.5
    .game = third
    .flames_save = Reflex
    .smoke_save = Fortitude
system-5e = D&D 5e
    .game = fifth
    .flames_save = Dexterity
    .smoke_save = Constitution

option-system = The game whose numbers you type and see: AC, ranges, saves and death
option-here = True: set the system for only this channel and its threads. The GM role may do that

refusal-here-is-for-system = `here` goes with `system` alone. The other settings are always the whole server's.
refusal-not-a-servers-gm = Only someone with the GM role or Manage Server can set a channel's system.
refusal-too-many-systems = { $limit } channels here have a system of their own, which is the limit. `/settings system:default here:True` frees one.
refusal-aac-limit = “{ $text }” is out of range: an ascending AC runs from 0 to { $best }, and higher is better.
refusal-ac-by-name = In this system, the AC of “{ $text }” depends on who wears it. Give the figure from the sheet, such as `ac{ AC(5) }`.
