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
fighter-of = №{ $number } из «{ $count } { $name }»
fighter-ally = { $name } (союзник)

verdict =
    .hit = 🎯 В цель → { $name }: { $working }, { $effect }
    .unknown = 🎯 В цель → { $name }: { $working }, { $effect }
    .stopped = 🛡️ Остановлен доспехом → { $name }: { $working }
    .natural_1 = 🛡️ В цель → { $name }, но натуральная 1 никогда не попадает
    .smoke = 💨 Мимо из-за дыма → { $name }
    .stray = ↪️ Шальной выстрел → { $name }: { $working }, { $effect }
    .fumble = ↪️ Критический промах → { $name }: { $working }, { $effect }
    .shortcut = ↪️ Сразу шальной выстрел → { $name }: { $working }, { $effect }
    .loosed = ↪️ Шальной выстрел → { $name }: { $working }, { $effect }
    .miss = 💨 Чистый промах: { $total }, ниже диапазона { $band }
    .wide = 💨 Чистый промах: { $total }, меньше 10
effect =
    .hit = попадание
    .hit_for = попадание, { $damage } урона
    .unknown = пробивает КЗ { $ac } и хуже
    .unknown_for = пробивает КЗ { $ac } и хуже, { $damage } урона
    .stopped = без попадания
    .smoke = мимо из-за дыма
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
    .band = Диапазон
    .aimed = Бросок атаки
    .armour = Доспех
    .stray = Шальной выстрел
    .smoke = Дым
    .damage = Урон
    .damage_if = Урон при попадании
course =
    .natural_20 = натуральная 20
    .on_target = 10 и больше: в цель
    .stray = в диапазоне: шальной выстрел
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
    .used = ⏭️ Безнадёжная дальность (−{ $penalty } на { $feet } фт при бонусе { $bonus }): сразу шальной выстрел, под ударом любой в группе.
    .forced = ⏭️ По запросу — сразу шальной выстрел: без броска атаки, под ударом любой в группе.
    .available = ⏭️ Дальность безнадёжная: с `сразу_шальной:True` можно пропустить бросок атаки.
setup =
    .aim = Бросок атаки: к20{ $terms }
    .target = цель: { $name }
    .damage = урон { $dice }
    .smoke = дым
    .fumbles = с критическими промахами

outcome =
    .hit = Попадание
    .unknown = В цель, нужен КЗ
    .armour = Остановлен доспехом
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
    .ally_at_most = по своим не больше { $chance }
    .ally_hit = Из шальных — по своим
    .each_shot = Каждый выстрел
    .by_victim = Шанс получить попадание
    .needs_ac = от { $least } до { $most }, смотря по КЗ
    .by_ac = При разном КЗ
    .expected = В среднем за { $count } { $count ->
            [one] выстрел
            [few] выстрела
           *[many] выстрелов
        }
    .enemies = Враги
    .allies = ⚠️ Свои
    .mean_hits = попаданий { $hits }
    .mean_damage = урона **{ $damage }**
    .no_mean = Среднее для такого урона точно не посчитать.
    .any_ally = ⚠️ Хотя бы одно попадание по своим: **{ $chance }**
    .sure_only = Броски, которые зависят от неуказанного КЗ, не учтены.

roster =
    .members = Состав
    .saved = 💾 Состав **{ $name }** сохранён (N = { $count }). Вводите это имя в параметре `группа`.
    .removed = 🗑️ Состав **{ $name }** удалён.
    .count = 💾 { $count ->
            [0] В этом канале нет составов. Попробуйте `/группа сохранить имя:свалка состав:4 орка КЗ 6, Борис КЗ 2 союзник`.
            [one] В этом канале { $count } состав.
            [few] В этом канале { $count } состава.
           *[many] В этом канале { $count } составов.
        }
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
