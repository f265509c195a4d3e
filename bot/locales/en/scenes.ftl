command-fire-save = GM: keep this scene as it was before round 1, to start in any server
    .name-option = What to call it. Default: the fire's name
option-intro = A few words for the players, on its first card
option-replace = Replace your scene of the same name
command-fire-saved = Your saved scenes. Only you see them
option-remove = Delete this one
option-saved = One of your saved scenes

saved =
    .kept =
        💾 Saved as it was before round 1, without the players: { $scene }
        In any server, `/fire start` with `saved` starts it.
    .removed = 🗑️ “{ $name }” is deleted.
    .none = You have no saved scenes. Prepare one, here or in a DM with me, and keep it with `/fire save`.
    .count = 💾 { $count ->
            [one] You have one saved scene. `/fire start` with `saved` starts it.
           *[other] You have { $count } saved scenes. `/fire start` with `saved` starts one.
        }
    .storeys = { $count ->
            [one] one storey
           *[other] { $count } storeys
        }
    .people = { $count ->
            [one] one person
           *[other] { $count } people
        }
    .foes = { $count ->
            [one] one foe
           *[other] { $count } foes
        }

refusal-no-saved-scenes = { saved.none }
refusal-scene-unknown = You have no scene called “{ $text }”. Yours: { $names }.
refusal-scene-name-taken = You have a scene called “{ $name }” already. Add `replace:True` to replace it, or give another `name`.
refusal-too-many-scenes = You have { $limit } saved scenes, which is the limit. `/fire saved` with `remove` makes room.
refusal-own-storage-full = Your scenes and DMs have used up your { $megabytes } MB of storage, so this one was not saved. `/fire saved` with `remove` makes room.
refusal-intro-too-long = An `intro` may have { $limit } characters at most, so that the first card fits a phone.
refusal-beginning-not-kept = I do not have the beginning of “{ $name }”: it was resumed from a file in mid-play, or begun by an earlier version. `/fire export` gives it as it stands now.
