# Заклинания, склянки и стрелы.
command-fire-blast = Огненный шар, склянка или иной взрыв
    .name = взрыв
    .with-option = Заклинание или склянка
    .at-option = Клетка, комната или персонаж
    .damage-option = Кости, если не обычные
command-fire-shoot = Стрелять по персонажу или по зданию
    .name = стрелять
    .at-option = Персонаж, комната, крыша или клетки
    .distance-option = Дальность, если стрелка нет на карте
    .damage-option = По умолчанию 1к6
    .shots-option = Сколько, до 100
option-dc = КС Рефлексов. По умолчанию 14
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
    .fire = иной огонь
    .cold = иной холод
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
    .aim = { $feet } фт, { $bonus }
    .outside = стоящие снаружи
# Этим кончается строка взрыва или залпа.
blast-did =
    .hits = в цель: { $count }
    .strays = **шальных попаданий: { $count }**
    .misses = впустую: { $count }
    .arrows = лежат и горят: { $count }
    .lost = пропало: { $count }
    .caught = 🔥 { $count ->
            [one] загорается
            [few] загораются
           *[many] загораются
        } { count-squares }
    .broken = выбито дверей, окон и стен: { $count }
    .objects = вспыхнуло предметов: { $count }
    .put_out = 💧 погашено клеток: { $count }
    .objects_out = погашено предметов: { $count }
    .chilled = пожар — одно существо и получает { $damage } один раз (× 1½)
    .oil_burns = масло горит: сбейте пламя до следующего раунда
    .oil_lies = масло разлито
    .scorched = ни одна клетка не загорается
landed =
    .lies = На { $at } падает { $object }
    .lost = На { $at } пропадает { $object }
chilled = ❄️ Пожар на { $at } получает { $damage } (× 1½), один раз за все клетки
seared-entry = { $at } ({ $working }; хиты: { $hp })
oil-burns = Масло на { $at } горит
    .away = Масло на { $at } догорает

# Идёт после имени персонажа.
arrow =
    .aimed = бросок атаки { $roll }
    .band = зона шальных { $low }…{ $high }
    .armour = { $roll } + нисходящий КЗ { $ac } = { $total }, { $mark }
    .hits = попадание
    .stopped = не пробивает
    .own = стрела
    .stray = шальная стрела
    .smoke = { $arrow } уходит мимо из-за дыма (к100: { $die })
arrow-course =
    .on_target = в цель
    .stray = шальная стрела
    .fumble = критический промах, стрела летит в своего
    .shortcut = безнадёжная дальность, сразу шальная
    .miss = чистый промах

refusal-blast-unused = Здесь `{ $option }` ни на что не влияет. Уберите этот параметр.
refusal-blast-needs-damage = Укажите `урон`, например `3к6`.
refusal-blast-one-storey = Взрыв не выходит за пределы этажа. Укажите место на одном этаже.
refusal-blast-too-wide = Слишком много клеток для одного взрыва: предел — { $limit }.
refusal-blast-dice = Слишком много костей: каждая клетка или стрела бросает свои, а предел — { $limit }.
refusal-gm-blasts = Придумать свой взрыв или расширить обычный может только Мастер.
refusal-gm-blasts-harder = Игроку здесь доступно не больше { $count }к{ $sides }. Если нужно больше, попросите Мастера.
refusal-gm-shoots = Игроку доступно до { $shots } стрел с уроном до { $limit }. Если нужно больше, попросите Мастера.
refusal-cone-needs-caster = Конус исходит от персонажа на карте. Укажите его в `кто`.
refusal-cone-needs-way = Направьте конус на другую клетку того этажа, где стоит заклинатель.
refusal-no-clear-line = На пути стена, перекрытие, закрытая дверь или окно ({ $text }).
refusal-not-to-be-shot = Выберите другую цель: не самого стрелка, живую и на виду.
refusal-one-target = Цельтесь в одного персонажа. Группа — это те, кто стоит рядом с ним.
refusal-range-is-known = { $name } стоит на карте, и дальность известна. Уберите `дальность`.
refusal-alight-already = { $name } уже горит.
refusal-alight-not = { $name } не горит.
refusal-alight-cannot = { $name } не может загореться: мёртвые вне игры, а глубокая вода гасит пламя.
refusal-gm-lights = Так поджечь или погасить персонажа может только Мастер. Спасбросок даёт `/персонаж погасить`.
refusal-unlit-needs-no-place = Пока ничего не горит, `где` не нужно. Уберите этот параметр.
