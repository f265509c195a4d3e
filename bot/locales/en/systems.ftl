# The game systems. Every message may use these, which are those of the table's own system:
#   $game, $flames_save, $smoke_save, $aid_check and $jump_check, from below; and $aid_dc;
#   $shot_ac and $sheet_ac, each `ascending` or `descending`; and $saves, which is `bonus` or `target`;
#   AC(6), which is that descending AC as the table would type it in a shot.
system-articles = The two articles
    .game = articles
    .flames_save = Reflex
    .smoke_save = Fortitude
    .aid_check = Heal
    .jump_check = Jump or Tumble
system-bx = B/X and Old-School Essentials
    .game = bx
    .flames_save = Breath
    .smoke_save = Death
    .aid_check = d20
    .jump_check = d20
system-basic_fantasy = Basic Fantasy
    .game = basic_fantasy
    .flames_save = Dragon Breath
    .smoke_save = Death Ray
    .aid_check = d20
    .jump_check = d20
system-35 = D&D 3.5
    .game = third
    .flames_save = Reflex
    .smoke_save = Fortitude
    .aid_check = Heal
    .jump_check = Jump or Tumble
system-5e = D&D 5e
    .game = fifth
    .flames_save = Dexterity
    .smoke_save = Constitution
    .aid_check = Medicine
    .jump_check = Acrobatics

option-system = The game whose numbers you type and see: AC, ranges, saves and death
option-here = True: set the system for only this channel and its threads. The GM role may do that

refusal-here-is-for-system = `here` goes with `system` alone. The other settings are always the whole server's.
refusal-not-a-servers-gm = Only someone with the GM role or Manage Server can set a channel's system.
refusal-too-many-systems = { $limit } channels here have a system of their own, which is the limit. `/settings system:default here:True` frees one.
refusal-aac-limit = “{ $text }” is out of range: an ascending AC runs from 0 to { $best }, and higher is better.
refusal-ac-by-name = In this system, the AC of “{ $text }” depends on who wears it. Give the figure from the sheet, such as `ac{ AC(5) }`.
refusal-out-of-range = { $feet } ft is out of range: a { $bow } reaches { $limit } ft. For another bow, give `weapon` or, in a form, name it before its damage: `longbow 1d8`.
refusal-weapon-advantage = A weapon on a sheet cannot have advantage. Give just its bonus and its damage.
refusal-no-shortcut = This system has no shortcut at hopeless range. For a shot at nobody in particular, use `/stray`.
refusal-sheet-ac-descends = AC { $text } cannot be right: this fire began in a system whose AC descends, and 9 is unarmoured. Of `7 [12]`, give the 7.
refusal-save-is-a-target = “{ $text }” cannot be a saving throw here. Give the roll that you need, as your sheet has it: from 2 to 20, with no sign.

option-weapon = The bow, where the system gives it ranges. Default: a short bow
option-advantage = Roll two d20s to aim, and keep the better or the worse
bow =
    .short_bow = short bow
    .long_bow = long bow
    .crossbow = crossbow
edge =
    .advantage = advantage
    .disadvantage = disadvantage
    .long_range = disadvantage at long range
    .cancelled = advantage and long range cancel out
    .dropped = { $edge }; the other die was { $die }
critical = { $game ->
        [fifth] the damage dice are doubled
       *[other] the damage is rolled ×{ $times }
    }
    .confirmed = confirmed by { $roll }: { $effect }
    .unconfirmed = not confirmed by { $roll }: an ordinary hit
    .awaits_ac = if { $roll } hits too, { $effect }
    .in_brief = **critical**
death-save = death save { $roll } { $mark }
    .so_far = { $made } made, { $failed } failed
at-dc = { " " }DC { $dc }
save-against = { $saves ->
        [target] vs { $dc }
       *[bonus] vs DC { $dc }
    }
spare-weapon = `weapon` was not needed: here every bow takes −1 for each 10 ft.
read-as =
    .thac0 = I read { $thac0 } as your THAC0, which is { $bonus } to hit.
    .bonus = I read { $bonus } as a bonus. If it is your THAC0, give 19 less that.
doubt =
    .ac_may_descend = ❓ That AC is very low: here it ascends, and higher is better. If your game counts it down, see `/settings`, `system`.
    .save_may_be_a_target = ❓ That is a very large bonus to a save. If it is the roll that you need, as in older games, choose your game under `system` in `/settings`.
    .bonus_may_be_thac0 = ❓ I read that figure as a bonus to hit. If it is your THAC0, say so with `/character edit`, as in `THAC0 12 1d8`.
    .save_may_be_a_bonus = ❓ That save is very good: here it is the roll that you need, and not a bonus. `/character edit` changes it.

# The parts of the help that differ.
help-shot-ac = { $game ->
        [articles] Shooting uses **descending** AC, as the old rule does: 9 is unarmoured, 2 is plate and shield. For an ascending AC, such as a character has in a fire, write `aac 15`.
        [bx] AC **descends**: 9 is unarmoured, 2 is plate and shield. Give your attack bonus, or a THAC0 of 15 or more as it is.
        [basic_fantasy] AC **ascends**: 11 is unarmoured, and higher is better.
       *[other] AC **ascends**: 10 is unarmoured, and higher is better.
    }
help-range = { $game ->
        [articles] Each full 10 ft is −1.
        [bx] Short range is +1 and long range −1, by the `weapon`.
        [basic_fantasy] Short range is +1 and long range −2, by the `weapon`.
        [third] Each full range increment of the `weapon` is −2. A 20 threatens a critical.
       *[fifth] Past the normal range of the `weapon`, it has disadvantage. A 20 doubles the damage dice.
    }
help-to-hit = { $game ->
        [articles] roll + AC makes 20.
        [bx] roll + AC makes 19.
       *[other] it meets the AC.
    }
help-typed-ac = { $game ->
        [articles] `6` `-2` `7[12]` `plate` `chain + shield`; ascending: `aac 15`
        [bx] `6` `-2` `7[12]` `plate` `chain + shield`
        [basic_fantasy] `13` `plate` `chain + shield`
       *[other] `13`
    }
help-sheet = { $game ->
        [articles] A fire uses **ascending** AC, as D&D 3.5 does: 10 is unarmoured, and higher is better. Only shooting counts it down.
        [third] Give the AC and the Reflex and Fortitude bonuses from your sheet. You are dying below 0 hp, and dead at −10.
        [fifth] Give the AC from your sheet, your Dexterity save as `reflex`, and your Constitution save as `fortitude`. At 0 hp, I roll your death saves.
       *[other] Give the AC from your sheet, your save against { $flames_save } as `reflex`, and against { $smoke_save } as `fortitude`. At 0 hp you are dead.
    }
