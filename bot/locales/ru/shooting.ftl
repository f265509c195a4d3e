# `ac`, `ally`, `on-our-side` и оба счётчика `roster-` должен понимать разбор состава.
ac = КЗ { $ac }
ally = союзник
on-our-side = за нас
typed-attack = атака { $attack }
typed-enemy = враг
typed-hp = хиты { $hp }
typed-size = размер { $size }
roster-enemies = { $digits } { $count ->
        [one] враг
        [few] врага
       *[many] врагов
    }
roster-allies = { $digits } { $count ->
        [one] союзник
        [few] союзника
       *[many] союзников
    }

# Имена не склоняются, поэтому всегда стоят в именительном падеже.
nameless =
    .enemy = { $count ->
            [1] цель
           *[other] враги
        }
    .ally = { $count ->
            [1] союзник
           *[other] союзники
        }
    .neighbour = боец рядом с целью
    .shooter = сам стрелок
fighter-nameless =
    .enemy = боец №{ $number }
    .ally = союзник №{ $number }
fighter-numbered = { $name } №{ $number }
fighter-the = { $name }
fighter-ally = { $name } (за нас)

verdict =
    .hit = 🎯 Попадание: { $name } получает рану
    .hit_for = 🎯 Попадание: { $name } получает урон { $damage }
    .critical = { $hit } · 💥 крит
    .unknown = 🎯 Выстрел точен: { $name } получает рану, если КЗ { $ac } или хуже
    .unknown_for = 🎯 Выстрел точен: { $name } получает урон { $damage }, если КЗ { $ac } или хуже
    .stopped = 🛡️ Доспех выдержал: { $name } отделывается испугом
    .natural_1 = 🛡️ Натуральная 1 не попадает никогда: { $name } отделывается испугом
    .smoke = 💨 Выстрел теряется в дыму: { $name } отделывается испугом
    .stray = ↪️ Шальной выстрел! На пути { $name } — { $effect }
    .fumble = ↪️ Критический промах! На пути { $name } — { $effect }
    .shortcut = ↪️ Сразу шальной выстрел! На пути { $name } — { $effect }
    .loosed = ↪️ Шальной выстрел! На пути { $name } — { $effect }
    .miss = 💨 Чистый промах
effect =
    .hit = попадание
    .hit_for = попадание, урон { $damage }
    .unknown = попадание, если КЗ { $ac } или хуже
    .unknown_for = урон { $damage }, если КЗ { $ac } или хуже
    .stopped = не пробивает ({ $sum })
    .smoke = мимо из-за дыма
no-ac-enough = всего { $total }, а этого мало при любом КЗ
natural = натуральная { $die }
friendly-fire =
    .hit = ⚠️ ПОПАЛИ ПО СВОИМ
    .unknown = ⚠️ ПОПАЛИ ПО СВОИМ? Проверьте КЗ
    .stopped = ⚠️ По своим, но обошлось
    .smoke = ⚠️ По своим, но обошлось

shot-by = **{ $who }** стреляет по группе: { $group }
shot-for = **{ $by }** (бросает **{ $who }**) — по группе: { $group }
the-enemies = Враги
the-enemy = Враг
loosed-by = **{ $who }** проверяет шальной выстрел по группе: { $group }
shot-at = { $name }:
spare-die = Брошенная за столом кость ({ $die }) не понадобилась.
spare-ac = Параметр `кз` не понадобился: КЗ здесь у каждого свой.
band = при N = { $count } это { $working }.
band-rounded = при N = { $count } (округляем до { $width }) это { $working }.
band-none = её нет, рядом с целью никого.
d20 = к20 **{ $die }**
d20-by-hand = к20 **{ $die }** ✍️ (брошено за столом)
term =
    .bonus = за бонус атаки
    .magic = за магию
    .vs_armor = против доспеха
    .at_range = { $weapon }, { $feet } фт
    .range = { $game ->
            [articles] за дальность ({ $feet } фт)
           *[other] за дальность ({ term.at_range })
        }
step =
    .band = Зона шальных
    .aimed = Бросок атаки
    .armour = Доспех
    .stray = Шальной выстрел
    .smoke = Дым
    .critical = Крит
    .damage = Урон
    .damage_if = Урон при попадании
course =
    .natural_20 = натуральная 20
    .on_target = не меньше 10, в цель
    .meets_ac = для такого КЗ хватает, в цель
    .stray = в зоне шальных
    .fumble = натуральная 1: критический промах
    .miss = чистый промах
against-ac = { $game ->
        [articles] { $start } + { $armour } = { $total }
        [bx] { $roll } против { $armour }, нужно { $needed }
       *[other] { $roll } против { $armour }
    }
armour-check =
    .hit = { $game ->
            [articles] не меньше 20, попадание
           *[other] попадание
        }
    .stopped = { $game ->
            [articles] меньше 20, не пробивает
           *[other] не пробивает
        }
    .unknown = { $game ->
            [articles] до 20 хватит, если КЗ { $ac } или хуже
           *[other] хватит, если КЗ { $ac } или хуже
        }
    .hopeless = { $game ->
            [articles] до 20 не хватит ни при каком КЗ
           *[other] для попадания мало
        }
    .natural_20 = натуральная 20 всегда попадает
    .natural_1 = натуральная 1 никогда не попадает
smoke-check =
    .lost = к100 **{ $die }** → не больше { $percent }, выстрел теряется в дыму
    .clear = к100 **{ $die }** → больше { $percent }, дым не спасает
least-damage = попадание наносит не меньше **1**
shortcut =
    .used = ⏭️ Дальность безнадёжная (штраф −{ $penalty } за { $feet } фт при уровне { $level }), так что выстрел сразу шальной и достаться может любому.
    .forced = ⏭️ Стреляем не целясь: выстрел сразу шальной и достаться может любому.
    .available = ⏭️ Дальность безнадёжная: с `сразу_шальной:True` можно пропустить бросок атаки.
setup =
    .aim = Бросок атаки: к20{ $terms }
    .target = цель: { $name }
    .damage = урон { $dice }
    .shooter_ac = КЗ стрелка { $ac }
    .smoke = дым
    .fumbles = с критическими промахами

outcome =
    .hit = Попадание
    .unknown = В цель, решит КЗ
    .armour = Доспех выдержал
    .smoke = Мимо из-за дыма
    .stray_hit = Шальное попадание
    .stray_unknown = Шальной, решит КЗ
    .stray_miss = Шальной, не пробил
    .miss = Чистый промах
volley =
    .shots = Залп: { $count } { $count ->
            [one] выстрел
            [few] выстрела
           *[many] выстрелов
        }
    .hits = { $count } { $count ->
            [one] попадание
            [few] попадания
           *[many] попаданий
        }
    .unknown = ещё { $count } — смотря по КЗ
    .allies = ⚠️ по своим: { $count }
    .at_risk = ⚠️ возможно, по своим: { $count }
    .maybe = под вопросом { $count } (нужен КЗ не лучше { $acs })
    .criticals = 💥 критов: { $count }
    .damage = урон { $damage }
    .outcomes = Как легли выстрелы
    .by_ac = Сколько ещё попаданий при таком КЗ врагов
    .victims = Кому досталось

odds =
    .by = Кто стреляет: { $by }
    .group = Группа: { $group }
    .hit = Попадание { $chance }
    .on_target = В цель { $chance }
    .stray_hit = шальное попадание { $chance }
    .stray_check = шальной выстрел { $chance }
    .ally = по своим { $chance }
    .ally_by_ac = по своим { $chance }, смотря по КЗ
    .ally_hit = ⚠️ Риск задеть своих одним выстрелом
    .critical = ↳ из них крит: { $chance }
    .each_shot = Каждый выстрел
    .by_victim = Кому может достаться
    .range = от { $least } до { $most }
    .ranges = КЗ известен не у всех, поэтому «от» посчитано для КЗ { $best }, а «до» — для КЗ { $worst }.
    .by_ac = Если неизвестный КЗ окажется таким
    .expected = В среднем за { $count } { $count ->
            [one] выстрел
            [few] выстрела
           *[many] выстрелов
        }
    .enemies = Враги
    .allies = ⚠️ Свои
    .mean_hits = попаданий { $hits }
    .mean_damage = урон **{ $damage }**
    .no_mean = Среднее для такого урона точно не посчитать.
    .any_ally = ⚠️ Риск хоть раз задеть своих: **{ $chance }**
    .nobody_drops = Расчёт верен, пока все остаются на ногах.

roster =
    .members = Состав
    .saved = 💾 Состав **{ $name }** сохранён ({ $n }). Теперь в параметре `группа` хватит этого имени.
    .copied = 💾 Состав **{ $name }** скопирован сюда вместе с ранами ({ $n }).
    .edited = 💾 Состав **{ $name }** изменён ({ $n }).
    .shown = 🏹 **{ $name }** ({ $n })
    .damaged = ⚔️ **{ $name }**: урон { $amount }
    .healed = 🩹 **{ $name }**: лечение, хиты +{ $amount }
    .healed_up_to = 🩹 **{ $name }**: лечение, не больше { $amount }
    .set = ⚔️ **{ $name }**
    .reset = 🔄 **{ $name }**: все снова в строю и целы.
    .undone = ↩️ **{ $name }**: отменено
    .down = 💀 Вне боя: { $names }
    .n = N = { $count }
    .alone = N = 0: шальному выстрелу больше не в кого попасть
    .where_hp = Хиты покажет `/группа список`.
    .edit_undone = ↩️ Правка состава **{ $name }** отменена.
    .left = Из врагов в строю: { $names }
    .number = №{ $number }
    .new_n = теперь **N = { $count }**
    .beaten = 🏁 Врагов в строю не осталось.
    .strength = В строю: { $standing }. N = { $count }.
    .hp = хиты { $hp }/{ $full }
    .removed = 🗑️ Состав **{ $name }** удалён.
    .still_named = На него ещё ссылаются: { $names }. Сохраните состав с тем же именем или уберите ссылку: `/группа изменить`.
    .includes = 🔗 Раны общие с составами: { $names }
    .by = Автор изменения: { $who }
    .private = 🔒 Хиты: их видите только вы и Мастер
    .private_hint = `/группа показать` покажет карточку всем, но без хитов. Вам их напомнит `/группа список`.
    .private_alone = ⚠️ На вложенные составы это не распространяется: каждый закрыт, только если сохранён закрытым.
    .count = 💾 { $count ->
            [0] В этом канале нет составов. Попробуйте `/группа сохранить имя:свалка состав:4 орка КЗ { AC(6) }, Борис КЗ { AC(2) } союзник`.
            [one] В этом канале { $count } состав.
            [few] В этом канале { $count } состава.
           *[many] В этом канале { $count } составов.
        }
# Без рода: он у имён неизвестен.
condition =
    .standing = в строю
    .hurt = есть раны
    .down = вне боя
conditions =
    .standing = в строю: { $numbers }
    .hurt = ранены: { $numbers }
    .down = вне боя: { $numbers }
now =
    .standing = { $name } в строю
    .hurt = { $name } держится
    .down = { $name } вне боя
    .gained = { $now } (хиты +{ $hp })
casualties =
    .dropped = 💀 вне боя
    .count = 💀 вне боя: { $count }
    .secret = Тайный выстрел состав не меняет: хиты ни с кого не сняты.
    .held = Выстрелов осталось в запасе: { $count }.
    .no_ac = КЗ неизвестен, поэтому хиты не сняты. Если это попадание, запишите урон: `/группа удар`.
    .no_damage = Урон не указан, поэтому хиты не сняты.
    .unsaved = Хиты я снимаю только с бойцов из сохранённого состава: см. `/группа сохранить`.
roster-edit =
    .came = Новые, без ран: { $names }
    .back = Вернулись, какими были: { $names }
    .left = Убраны из состава: { $names }
    .joined = Теперь включает: { $names }
    .parted = Больше не включает: { $names }
    .renumbered = Новые номера: { $names }
    .renamed = Другое имя, раны прежние: { $names }
    .refigured = Другие параметры, раны прежние: { $names }
    .no_hp = Теперь без хитов, помню только, кто вне боя: { $names }
    .fell = Вне боя, потому что ран теперь не меньше, чем хитов: { $names }
roster-log =
    .edit_undone = Отменена правка состава **{ $name }**
    .saved = Состав **{ $name }** сохранён
    .copied = Состав **{ $name }** скопирован из другого канала
    .edited = Состав **{ $name }** изменён
    .removed = Состав **{ $name }** удалён
    .shot = Потери в составе **{ $name }**
    .damaged = Удар по составу **{ $name }**, урон { $amount }
    .healed = Лечение в составе **{ $name }**, хиты +{ $amount }
    .healed_up_to = Лечение в составе **{ $name }**, не больше { $amount }
    .set = Состав **{ $name }** поправлен вручную
    .reset = В составе **{ $name }** все снова в строю
    .undone = Отменено изменение состава **{ $name }**
roster-button =
    .shoot = Выстрел
    .they_shoot = Залп врагов
    .shoot_at_them = Залп врагов
    .damage = Урон
shoot-form =
    .title = Выстрел: { $name }
    .title_by = { $by } → { $name }
    .target = Цель
    .anyone = Любой враг
    .bonus = Бонус атаки
    .distance = Дальность (просто число — футы)
    .damage = Урон
    .magic = Магический бонус
    .shots = Сколько стрелков
    .bonus_hint = { $game ->
            [fifth] Например, +5 или +5 с преимуществом
            [bx] Например, +1 или THAC0 18
           *[other] 0
        }
    .distance_hint = Например, 60. Пусто — без штрафа за дальность
    .damage_hint = { $game ->
            [articles] Например, 1к6. Пусто — без урона
           *[other] Например, 1к6. Сменить оружие: длинный лук 1к8
        }
    .magic_hint = Прибавляется к атаке и шальному выстрелу, но не к урону
damage-form =
    .hint = Например, 1к8+1
    .title = Урон: { $name }
    .who = Кому
    .damage = Урон: число или кости
    .heal = Или лечение

# Выстрел врагов описан с их стороны. Каждое из этих сообщений тогда заменяет такое же без `their-`.
their-on-our-side = (из своих)
their-fighter-ally = { $name } (из своих)
their-roster-enemies = { $digits } { $count ->
        [one] цель
        [few] цели
       *[many] целей
    }
their-roster-allies = { $digits } { $count ->
        [one] свой
        [few] своих
       *[many] своих
    }
their-nameless =
    .enemy = { $count ->
            [1] цель
           *[other] цели
        }
    .ally = { $count ->
            [1] один из своих
           *[other] их же бойцы
        }
their-fighter-nameless =
    .ally = их же боец №{ $number }
their-friendly-fire =
    .hit = ⚠️ ВРАГИ ПОПАЛИ ПО СВОИМ
    .stopped = ⚠️ Враги стреляют по своим, но обошлось
    .smoke = ⚠️ Враги стреляют по своим, но обошлось
their-volley =
    .allies = ⚠️ по своим же: { $count }
    .at_risk = ⚠️ возможно, по своим же: { $count }
    .by_ac = Сколько ещё попаданий при таком КЗ целей
their-odds =
    .ally = по своим же { $chance }
    .ally_by_ac = по своим же { $chance }, смотря по КЗ
    .ally_hit = ⚠️ Их риск задеть своих одним выстрелом
    .enemies = Их цели
    .allies = ⚠️ Их же бойцы
    .any_ally = ⚠️ Их риск хоть раз задеть своих: **{ $chance }**
their-chart =
    .ally_hit = По своим же
their-roster =
    .left = Ещё в строю: { $names }
    .beaten = 🏁 Врагам больше не в кого стрелять.
their-shoot-form =
    .title = Залп врагов: { $name }
    .anyone = Кто угодно

refusal-roster-too-long = Состав «{ $text }» не помещается в форму. Поправьте текст из вложения и укажите его в `состав`.
refusal-roster-changed = Пока форма была открыта, состав «{ $text }» кто-то изменил, и я ничего не сохранил. Ваш текст приложен: откройте `/группа изменить` ещё раз.
refusal-roster-hp-limit = Столько хитов мне не сосчитать: бойцов с хитами может быть до { $limit }, а костей на всех — до { $dice }. Уберите хиты у рядовых.
refusal-roster-beaten = В составе «{ $text }» врагов в строю не осталось. `/группа сбросить` вернёт всех в строй.
refusal-party-beaten = В составе «{ $text }» все, в кого они могли бы стрелять, вне боя. `/группа сбросить` вернёт всех в строй.
refusal-no-party = Не знаю, в кого стрелять составу «{ $text }». Сохраните отряд, пометив каждого союзника: `/группа сохранить имя:отряд состав:Борис КЗ { AC(4) } хиты 9 союзник`.
refusal-by-unknown = Ни бойца, ни состава «{ $text }» я здесь не нашёл. В параметре `кто` укажите бойца, состав или `враги`.
refusal-by-down = «{ $text }» вне боя, стрелять некому.
refusal-own-shooter-down = В прошлый раз вы стреляли как «{ $text }», а этот боец выбыл. Чтобы стрелять за другого, один раз укажите его в параметре `кто` команды `/выстрел`.
refusal-by-both-sides = В «{ $text }» не все на одной стороне. В параметре `кто` укажите одного бойца или `враги`.
refusal-by-no-target = В этой группе все на той же стороне, что и «{ $text }». `группа` — это те, по кому стреляют: `/выстрел группа:отряд кто:орки`.
refusal-roster-private = Состав «{ $text }» закрытый. Стрелять по нему и наносить урон может каждый, а об остальном, в том числе об отмене, попросите его владельца или Мастера.
refusal-roster-copy-private = Так хиты закрытого состава попали бы в «{ $text }», который видят все. Сохраните копию как новый состав.
refusal-roster-circle = Состав не может включать сам себя, а выходит так: { $names }. Уберите одно из этих имён.
refusal-roster-named-twice = Состав «{ $text }» оказался бы в группе дважды — возможно, один раз внутри другого. Что куда входит, покажет `/группа список`.
refusal-roster-namesakes = Имя «{ $text }» есть и в составе «{ $one }», и в составе «{ $other }»: в одной группе мне их не различить. Измените одно из них: `/группа изменить`.
refusal-roster-nameless-twice = В «{ $text }» оказались бы две неразличимые безымянные записи. Посчитайте их вместе или дайте им имена.
refusal-roster-too-deep = В «{ $text }» вложено слишком много: уровней может быть до { $depth }, а составов в одной группе — до { $limit }.
refusal-roster-part-gone = В «{ $name }» входит состав «{ $text }», а он удалён. Сохраните «{ $text }» заново или уберите его: `/группа изменить`.
refusal-roster-not-there = В том канале нет состава «{ $text }». Там сохранены: { $names }.
refusal-roster-here-already = В этом канале уже есть свой состав «{ $text }», и я ничего не скопировал. Освободить имя поможет `/группа удалить`.
refusal-nobody-stands = В этом составе все вне боя. `/группа сбросить` вернёт их в строй.
refusal-roster-unhurt = В составе «{ $text }» и так все целы.
refusal-roster-no-undo = В составе «{ $text }» нечего отменять.
refusal-roster-undone = Это изменение состава «{ $text }» уже отменено или было слишком давно. Как дела сейчас, скажет `/группа показать`.
refusal-roster-undo-later = От этого изменения состава «{ $text }» зависит более позднее. Сначала отмените его: `/группа отменить`.
refusal-target-down = «{ $text }» уже вне боя. Выберите другую цель.
refusal-hit-how = Назовите бойцов (не больше { $limit }) и укажите что-то одно: `урон`, `лечение` или `вне_боя`.
refusal-hit-no-change = У бойца «{ $text }» от этого ничего не изменится. Все хиты покажет `/группа список`.
refusal-fighter-no-hp = У бойца «{ $text }» не записаны хиты. Укажите `вне_боя` или добавьте хиты через `/группа изменить`.
refusal-fighter-which = Их { $count }. Добавьте номер: «{ $text } 1».
refusal-fighter-unknown = Бойца «{ $text }» в составе нет. Есть: { $names }.

suggest =
    .group = N = { $count } · { $group }
    .enemies = враги

ruler =
    .aimed = Бросок атаки
    .stray = { $game ->
            [articles] Шальной выстрел, до прибавления КЗ
           *[other] Шальной выстрел
        }
zone =
    .miss = Промах
    .stray = Шальной
    .fumble = Крит. промах
    .stopped = Доспех
    .unknown = В цель
    .hit = Попадание
stray-zone =
    .stopped = Не пробивает
    .unknown = Смотря по КЗ
    .hit = Попадание
