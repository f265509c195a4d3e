# Заклинания, склянки и стрелы.
command-fire-blast = Огненный шар, склянка или другой взрыв
    .name = взрыв
    .with-option = Заклинание или склянка
    .at-option = Клетка, комната или персонаж
    .damage-option = Кости, если не обычные
command-fire-shoot = Стрелять по персонажу или по зданию
    .name = стрелять
    .at-option = Персонаж — чтобы попасть в людей; комната, крыша или клетки — чтобы в здание
    .distance-option = Дальность, если стрелка нет на карте
    .bonus-option = Бонус атаки. По умолчанию — как у лука в листе, иначе +0
    .damage-option = По умолчанию — как у лука в листе, иначе 1к6
    .shots-option = Сколько, до 100
option-dc = КС спасброска. По умолчанию 14, а в системах без КС — обычный спасбросок
    .name = кс
option-radius = Например, 10 фт или 3 м
    .name = радиус
option-flaming = Ещё 1к6; поджигают солому и масло
    .name = горящие
option-alight = Мастер: поджечь или погасить персонажа
    .name = горит

blast =
    .fireball = огненный шар
    .burning_hands = огненные ладони
    .alchemists_fire = алхимический огонь
    .oil = фляга масла
    .torch = факел
    .ice_storm = ледяная буря
    .cone_of_cold = конус холода
    .fire = другой огонь
    .cold = другой холод
blasted = { $what }, цель — { $at }
    .lights = вспыхивает (к100: { $die })
    .fails = не загорается (к100: { $die })
loosed = { $count } { $count ->
        [one] стрела
        [few] стрелы
       *[many] стрел
    }, цель — { $at }
    .flaming = { $count } { $count ->
            [one] горящая стрела
            [few] горящие стрелы
           *[many] горящих стрел
        }, цель — { $at }
    .aim = дальность { $feet } фт, бонус { $bonus }
    .outside = стоящие снаружи
    .round = клетки вокруг { $at }
# Этим кончается строка взрыва или залпа.
blast-did =
    .hits = { $count } { $count ->
            [one] попадание
            [few] попадания
           *[many] попаданий
        }
    .strays = **{ $count } { $count ->
            [one] шальное попадание
            [few] шальных попадания
           *[many] шальных попаданий
        }**
    .misses = { $count } { $count ->
            [one] стрела
            [few] стрелы
           *[many] стрел
        } впустую
    .arrows = { $count } { $count ->
            [one] стрела вонзается и горит
            [few] стрелы вонзаются и горят
           *[many] стрел вонзаются и горят
        }
    .lost = без следа: { $count }
    .caught = 🔥 { $count ->
            [one] загорается
            [few] загораются
           *[many] загораются
        } { count-squares }
    .broken = { $count ->
            [one] рушится { $count } преграда
            [few] рушатся { $count } преграды
           *[many] рушатся { $count } преград
        }
    .objects = { $count ->
            [one] вспыхивает { $count } предмет
            [few] вспыхивают { $count } предмета
           *[many] вспыхивают { $count } предметов
        }
    .put_out = 💧 { $count ->
            [one] гаснет
            [few] гаснут
           *[many] гаснут
        } { count-squares }
    .objects_out = { $count ->
            [one] гаснет { $count } предмет
            [few] гаснут { $count } предмета
           *[many] гаснут { $count } предметов
        }
    .chilled = пожару урон { $damage } (× 1½), один раз: он одно существо
    .oil_burns = масло горит: сбейте пламя до следующего раунда
    .oil_lies = масло разлито
    .scorched = ни одна клетка не загорается
    .building = задето только здание: чтобы стрелять в людей, назовите одного из них
landed =
    .lies = На { $at } падает { $object }
    .lost = На { $at } пропадает { $object }
chilled = ❄️ Пожар на { $at } получает урон { $damage } (× 1½), один раз за все клетки
seared-entry = { $at } ({ $working }; хитов осталось { $hp })
oil-burns = Масло на { $at } горит
    .away = Масло на { $at } догорает

# Идёт после имени персонажа.
arrow =
    .aimed = бросок атаки { $roll }
    .band = зона шальных { $low }…{ $high }
    .armour = { $roll } + нисходящий КЗ { $ac } = { $total } против 20, { $mark }
    .converted = { $game ->
            [articles] { $roll } + { $ac } (КЗ { $ascending }, он же нисходящий { $ac }) = { $total } против 20, { $mark }
           *[other] { $roll } против КЗ { $ascending }, { $mark }
        }
    .hits = попадание
    .stopped = доспех выдержал
    .own = стрела
    .stray = шальная стрела
    .smoke = { $arrow } уходит мимо из-за дыма (к100: { $die })
arrow-course =
    .on_target = в цель
    .stray = шальная стрела
    .fumble = критический промах, стрела летит в своего
    .shortcut = безнадёжная дальность, сразу шальная
    .miss = чистый промах
    .loosed = выстрел по группе наугад

refusal-blast-unused = Здесь `{ $option }` ни на что не влияет. Уберите этот параметр.
refusal-blast-needs-damage = Укажите `урон`, например `3к6`.
refusal-blast-one-storey = Взрыв не выходит за пределы этажа. Укажите место на одном этаже.
refusal-blast-too-wide = Слишком много клеток для одного взрыва: предел — { $limit }.
refusal-blast-dice = Слишком много костей: каждая клетка или стрела бросает свои, а предел — { $limit }.
refusal-gm-blasts = Придумать свой взрыв или расширить обычный может только Мастер.
refusal-gm-blasts-harder = Игроку здесь доступно не больше { $count }к{ $sides }. Если нужно больше, попросите Мастера.
refusal-gm-shoots = У игрока стрел в залпе не больше { $shots }, а урон — до { $limit }. Если нужно больше, попросите Мастера.
refusal-cone-needs-caster = Конус исходит от персонажа на карте. Укажите его в `кто`.
refusal-cone-needs-way = Направьте конус на другую клетку того этажа, где стоит заклинатель.
refusal-no-clear-line = На пути стена, перекрытие, закрытая дверь или окно ({ $text }).
refusal-not-to-be-shot = Выберите другую цель: атаковать можно того, кто жив и на виду, но не себя.
refusal-one-target = Цельтесь в одного персонажа. Группа — это те, кто стоит рядом с ним.
refusal-range-is-known = { $name } стоит на карте, и дальность известна. Уберите `дальность`.
refusal-alight-already = { $name } уже горит.
refusal-alight-not = { $name } не горит.
refusal-alight-cannot = { $name } не может загореться: мёртвые вне игры, а глубокая вода гасит пламя.
refusal-gm-lights = Так поджечь или погасить персонажа может только Мастер. Спасбросок даёт `/персонаж погасить`.
refusal-unlit-needs-no-place = Пока ничего не горит, `где` не нужно. Уберите этот параметр.
