# /fire forecast party:

option-party = Rehearse the scene with a party of 1 to 12: your players' characters, and ordinary heroes
    .name = party

rehearsal =
    .of_size = { $size ->
            [1] A lone hero
           *[other] A party of { $size }
        }
    .saves = 🔮 { $party } saves { $saved } of { $all }, and { $cost }.
    .wins = 🔮 { $party } wins { $often }, and { $cost }.
    .never_wins = 🔮 { $party } does not win, and { $cost }.
    .escapes = 🔮 { $party } makes for safety, and { $cost }.
    .loses = { $size ->
            [1] is lost { $often }
           *[other] loses a hero { $often }
        }
    .loses_none = { $size ->
            [1] comes through
           *[other] loses no hero
        }
    .rescue = 🏆 More than half are saved: **{ $chance }**
    .range = 🚪 Usually **{ $fewest } to { $most }** are saved
    .dead_already = 🕯️ Dead already, and counted: { $count }
    .fight = ⚔️ The foes fall or flee: **{ $chance }**
    .hero_lost = 💀 A hero is lost: **{ $chance }** · most often: { $where }
    .outdoors = outdoors ({ $at })
    .party_lost = ☠️ The whole party is lost: **{ $chance }**
    .at_risk = 🩸 Each player's risk: { $names }
    .lasts = ⏱️ It takes about { count-rounds }
    .unfinished = ⏳ Undecided after { count-rounds }, and judged as it stood: **{ $chance }**
    .losses = Most often lost
    .unfound = mostly not found
    .party = Who played
    .players = { $names }, as they stand now.
    .more_players = { $names }, as they stand now. All who have joined play, though you asked for { $party }.
    .unarmed = ⚠️ No weapon on the sheet, and so no attacks: { $names }.
    .stand_ins = { $count ->
            [one] One ordinary hero
           *[other] { $count } ordinary heroes
        }: { $sheet }.
    .start = They start at the entrance ({ $where }).
    .start_unset = The scene has no entrance, so they start where **Join** would put them ({ $where }).
    .tactics = One move and one action a round. They fight first, then search and carry, and use no water or spells.
    .played = Played { $count } times with fresh dice. A hero is lost if dead, or left helpless in danger.
    .unknown = 🔮 Too few games to tell how a party fares
    .too_few = There was time for only { $count ->
            [one] one game
           *[other] { $count } games
        }, and chances need at least { $needed }. The scene is large, or I was busy. Try again, or with a smaller party.
    .one_game = The first, as an example and no more: { $facts }
    .one_saved = { $saved } of { $all } saved
    .one_won = the foes fell or fled
    .one_not_won = the foes were not beaten
    .one_fallen = heroes lost: { $count }

how-often = in { $count } { $count ->
        [one] game
       *[other] games
    } of { $of }
    .always = in every game
    .nearly_always = in nearly every game

refusal-rehearsal-has-no-rounds = Give `rounds` or `party`, but not both. `rounds` shows where the fire will be if nobody acts, and `party` plays the scene to its end.
refusal-rehearsal-unlit = There is nothing to rehearse yet: nothing is lit, and there are no foes. Light a square with `/fire edit`, or bring in foes with `/character join foe:True`.
refusal-rehearsal-over = There is nothing left to rehearse: the fire is out, and no foe is fighting. `/fire undo` goes back.
refusal-rehearsal-hidden-foes = There is nothing to rehearse yet: nothing burns, and hidden foes do not act until they are found. Reveal them by giving `orders` with `/character edit`, or light a square with `/fire edit`.
refusal-rehearsal-no-stakes = A party would have nothing to do: nobody is in danger, and no foe is fighting. `/character join` brings in people or foes. For the fire alone, leave out `party`.
refusal-rehearsal-crowded = A scene holds up to { $limit } characters. This one has { $present }, so there is no room for { $missing } more. Give a smaller `party`.
refusal-rehearsal-too-big = This scene is too big to rehearse: one game of it takes too long. Try a smaller `party`, or leave it out to forecast the fire alone.
refusal-rehearsal-busy = Another rehearsal is under way. Try again in ten seconds.
