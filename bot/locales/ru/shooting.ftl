# `ac`, `ally` и оба счётчика `roster-` должен понимать разбор состава.
ac = КЗ { $ac }
ally = союзник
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

# Имена не склоняются, поэтому всегда стоят после стрелки или двоеточия.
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
    .hit = 🎯 Попадание: { $name }
    .hit_for = 🎯 Попадание: { $name }, урон { $damage }
    .unknown = 🎯 В цель: { $name }. Пробивает КЗ { $ac } и хуже
    .unknown_for = 🎯 В цель: { $name }. Пробивает КЗ { $ac } и хуже, урон { $damage }
    .stopped = 🛡️ Доспех выдержал: { $name }
    .natural_1 = 🛡️ В цель ({ $name }), но натуральная 1 никогда не попадает
    .smoke = 💨 Мимо из-за дыма: { $name }
    .stray = ↪️ Шальной выстрел: { $name } — { $effect }
    .fumble = ↪️ Критический промах: { $name } — { $effect }
    .shortcut = ↪️ Сразу шальной выстрел: { $name } — { $effect }
    .loosed = ↪️ Шальной выстрел: { $name } — { $effect }
    .miss = 💨 Чистый промах
effect =
    .hit = попадание
    .hit_for = попадание, урон { $damage }
    .unknown = пробивает КЗ { $ac } и хуже
    .unknown_for = пробивает КЗ { $ac } и хуже, урон { $damage }
    .stopped = мимо ({ $sum })
    .smoke = мимо из-за дыма
no-ac-enough = бросок { $total } не пробьёт никакой КЗ
natural = натуральная { $die }
friendly-fire =
    .hit = ⚠️ ОГОНЬ ПО СВОИМ: есть попадание
    .unknown = ⚠️ ОГОНЬ ПО СВОИМ? Проверьте КЗ
    .stopped = ⚠️ По своим, но без попадания
    .smoke = ⚠️ По своим, но без попадания

shot-by = **{ $who }** стреляет по группе: { $group }
loosed-by = **{ $who }** проверяет шальной выстрел по группе: { $group }
shot-at = { $name }:
spare-die = Брошенная за столом кость ({ $die }) не понадобилась.
spare-ac = Параметр `кз` не понадобился: у каждого здесь свой.
band = N = { $count }: { $working }.
band-rounded = N = { $count }, округлено до { $width }: { $working }.
band-none = Нет: цель стоит одна.
d20 = к20 **{ $die }**
d20-by-hand = к20 **{ $die }** ✍️ (введено вручную)
term =
    .bonus = бонус
    .magic = магия
    .vs_armor = против доспеха
    .range = дальность ({ $feet } фт)
step =
    .band = Зона шальных
    .aimed = Бросок атаки
    .armour = Доспех
    .stray = Шальной выстрел
    .smoke = Дым
    .damage = Урон
    .damage_if = Урон при попадании
course =
    .natural_20 = натуральная 20
    .on_target = 10 и больше: в цель
    .stray = в зоне шальных
    .fumble = натуральная 1: критический промах
    .miss = чистый промах
armour-check =
    .hit = 20 и больше: попадание
    .stopped = меньше 20: без попадания
    .unknown = вместе с КЗ нужно 20: пробивает КЗ { $ac } и хуже
    .hopeless = ни с каким КЗ не выйдет 20: без попадания
    .natural_20 = натуральная 20 всегда попадает
    .natural_1 = натуральная 1 никогда не попадает
smoke-check =
    .lost = к100 **{ $die }** → { $percent } и меньше: мимо
    .clear = к100 **{ $die }** → больше { $percent }: дым не спасает
least-damage = попадание наносит не меньше **1**
shortcut =
    .used = ⏭️ Безнадёжная дальность (−{ $penalty } на { $feet } фт при уровне { $level }): сразу шальной выстрел, под ударом любой в группе.
    .forced = ⏭️ По запросу — сразу шальной выстрел: без броска атаки, под ударом любой в группе.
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
    .unknown = В цель, нужен КЗ
    .armour = Доспех выдержал
    .smoke = Мимо из-за дыма
    .stray_hit = Шальное попадание
    .stray_unknown = Шальной, нужен КЗ
    .stray_miss = Шальной, без попадания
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
    .maybe = под вопросом { $count }, пробивают такой КЗ и хуже: { $acs }
    .damage = урон { $damage }
    .outcomes = Исходы
    .by_ac = Ещё попаданий, смотря по КЗ врагов
    .victims = В кого попали

odds =
    .group = Группа: { $group }
    .hit = Попадание { $chance }
    .on_target = В цель { $chance }
    .stray_hit = шальное попадание { $chance }
    .stray_check = шальной выстрел { $chance }
    .ally = по своим { $chance }
    .ally_by_ac = по своим { $chance }, смотря по КЗ
    .ally_hit = ⚠️ Попадание по своим, на каждый выстрел
    .each_shot = Каждый выстрел
    .by_victim = Шанс получить попадание
    .range = от { $least } до { $most }
    .ranges = КЗ указан не у всех, поэтому «от» и «до» посчитаны для КЗ { $best } и КЗ { $worst }.
    .by_ac = Смотря по неуказанному КЗ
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
    .any_ally = ⚠️ Хотя бы одно попадание по своим: **{ $chance }**
    .nobody_drops = Это если за время залпа никто не упадёт.

roster =
    .members = Состав
    .saved = 💾 Состав **{ $name }** сохранён ({ $n }). Вводите это имя в параметре `группа`.
    .edited = 💾 Состав **{ $name }** изменён ({ $n }).
    .shown = 🏹 **{ $name }** ({ $n })
    .damaged = ⚔️ **{ $name }**: урон { $amount }
    .healed = 🩹 **{ $name }**: лечение { $amount }
    .set = ⚔️ **{ $name }**
    .reset = 🔄 **{ $name }**: все снова в строю и целы.
    .undone = ↩️ **{ $name }**: отменено
    .down = 💀 Вне боя: { $names }
    .n = N = { $count }
    .alone = N = 0: шальному выстрелу больше не в кого попасть
    .where_hp = Хиты покажет `/группа список`.
    .edit_undone = ↩️ Правка состава **{ $name }** отменена.
    .left = Из врагов остались: { $names }
    .number = № { $number }
    .new_n = теперь **N = { $count }**
    .beaten = 🏁 Врагов на ногах не осталось.
    .strength = На ногах: { $standing }. N = { $count }.
    .hp = хиты { $hp }/{ $full }
    .removed = 🗑️ Состав **{ $name }** удалён.
    .count = 💾 { $count ->
            [0] В этом канале нет составов. Попробуйте `/группа сохранить имя:свалка состав:4 орка КЗ 6, Борис КЗ 2 союзник`.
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
casualties =
    .dropped = 💀 вне боя
    .count = 💀 вне боя: { $count }
    .secret = Тайный выстрел состав не меняет: хиты ни с кого не сняты.
    .held = Не понадобилось выстрелов: { $count }.
    .no_ac = Без КЗ хиты не снимаются. Если попадание есть, поможет `/группа удар`.
    .no_damage = Урон не указан, поэтому хиты не сняты.
    .unsaved = Хиты снимаются, только если `группа` — имя одного сохранённого состава.
roster-edit =
    .came = Новые, без ран: { $names }
    .back = Вернулись, какими были: { $names }
    .left = Убраны из состава: { $names }
    .renamed = Другое имя, раны прежние: { $names }
    .refigured = Другие параметры, раны прежние: { $names }
roster-log =
    .edit_undone = Отменена правка состава **{ $name }**
    .saved = Состав **{ $name }** сохранён
    .edited = Состав **{ $name }** изменён
    .removed = Состав **{ $name }** удалён
    .shot = Потери в составе **{ $name }**
    .damaged = Урон в составе **{ $name }**, в хитах: { $amount }
    .healed = Лечение в составе **{ $name }**, в хитах: { $amount }
    .set = Отмечено вручную в составе **{ $name }**
    .reset = В составе **{ $name }** все снова в строю
    .undone = Отменено изменение состава **{ $name }**
roster-button =
    .shoot = Выстрел
    .damage = Урон
shoot-form =
    .title = Выстрел: { $name }
    .target = Цель
    .anyone = Любой враг
    .bonus = Бонус атаки
    .distance = Дальность (просто число — футы)
    .damage = Урон
    .magic = Магический бонус
    .distance_hint = Например, 60. Пусто — без штрафа за дальность
    .damage_hint = Например, 1к6. Пусто — без урона
damage-form =
    .hint = Например, 1к8+1
    .title = Урон: { $name }
    .who = Кому
    .damage = Урон: число или кости
    .heal = Или лечение

refusal-roster-changed = Пока форма была открыта, состав «{ $text }» кто-то изменил, и я ничего не сохранил. Ваш текст приложен: откройте `/группа изменить` ещё раз.
refusal-roster-hp-limit = Хиты ведутся не больше чем для { $limit } бойцов, а костей на них — не больше { $dice }. Уберите хиты у рядовых.
refusal-roster-beaten = В составе «{ $text }» врагов на ногах не осталось. `/группа сбросить` вернёт всех в строй.
refusal-nobody-stands = В этом составе все вне боя. `/группа сбросить` вернёт их в строй.
refusal-roster-unhurt = В составе «{ $text }» и так все целы.
refusal-roster-no-undo = В составе «{ $text }» нечего отменять.
refusal-roster-undone = Это изменение состава «{ $text }» уже отменено или было слишком давно. Как дела сейчас, скажет `/группа показать`.
refusal-roster-undo-later = От этого изменения состава «{ $text }» зависит более позднее. Сначала отмените его: `/группа отменить`.
refusal-target-down = «{ $text }» уже вне боя. Выберите другую цель.
refusal-hit-how = Назовите от 1 до { $limit } бойцов и укажите что-то одно: `урон`, `лечение` или `вне_боя`.
refusal-hit-no-change = Для «{ $text }» это ничего не изменит. Все хиты покажет `/группа список`.
refusal-fighter-no-hp = У «{ $text }» в составе нет хитов. Укажите `вне_боя` или добавьте хиты через `/группа изменить`.
refusal-fighter-which = Их { $count }. Добавьте номер: «{ $text } 1».
refusal-fighter-unknown = «{ $text }» в составе нет. Есть: { $names }.

suggest =
    .group = N = { $count } · { $group }

ruler =
    .aimed = Бросок атаки
    .stray = Шальной выстрел, до прибавления КЗ
zone =
    .miss = Промах
    .stray = Шальной
    .fumble = Крит. промах
    .stopped = Доспех
    .unknown = В цель
    .hit = Попадание
stray-zone =
    .stopped = Без попадания
    .unknown = Смотря по КЗ
    .hit = Попадание
