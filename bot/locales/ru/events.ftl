# Всё, что случилось с персонажем, идёт после его имени через точку с запятой — в настоящем времени, без рода.
event =
    .lit = 🔥 Огонь занимается на { $list }
    .resumed = 📦 Сцена восстановлена из экспорта.
    .scorched = Огонь лижет { $at }: урон { $damage } ({ $working }), хитов осталось { $hp }
    .caught = 🔥 { $count ->
            [1] Загорается
           *[other] Загораются
        }: { $list }
    .burnt_out = ⬛ { $count ->
            [1] Выгорает
           *[other] Выгорают
        }: { $list }
    .gave_way = 💥 Прогорает { $barrier } { $at }
    .gave_way_beside = 💥 Рушится { $barrier } { $at }: выгорела клетка { $beside }
    .put_out = 💧 Огонь гаснет на { $list }
    .object_damaged = На { $at } горит { $object }: урон { $damage } (1к6: { $die }), { $left }
    .object_damaged_hit = На { $at } в огне { $object }: урон { $damage } (1к6: { $die }), { $left }
    .object_caught = 🔥 Вспыхивает: { $list }
    .object_put_out = 💧 На { $at } гаснет { $object }
    .resized_up = 📈 Пожар растёт, теперь он **{ $size }**
    .resized_down = 📉 Пожар слабеет, теперь он **{ $size }**
    .went_out = 💧 **Пожар гаснет**
    .ceiling_rolled = Потолок пока держится: { $room } (к100: { $die })
    .ceiling_rolled_fell = 💥 **Рушится потолок: { $room }** (к100: { $die })
    .doused = 💧 **{ $who }**: { $what } на { $at }
    .door_moved_open = 🚪 **{ $who }** открывает { $barrier } { $at }
    .door_moved_shut = 🚪 **{ $who }** закрывает { $barrier } { $at }
    .edited = ✏️ Мастер правит { $list }: { $to }
    .stood_in_fire = заканчивает ход в огне, и пламя попадает без броска
    .beam_rolled = балка не падает (к100: { $die })
    .beam_rolled_fell = 🪵 падает балка (к100: { $die })
    .saved = { $save } { $roll } { save-against } { $mark }
    .hurt = { $cause }, **урон { $damage }**
    .hurt_nonlethal = { $cause }, **нелетальный урон { $damage }**
    .healed = восстанавливает { $amount } { $amount ->
            [one] хит
            [few] хита
           *[many] хитов
        }
    .item_burned = горит снаряжение: { $item }, урон { $damage }
    .item_burned_gone = сгорает { $item }
    .moved = идёт { $route } ({ $feet } фт)
    .moved_carried = { $by } несёт на руках: { $route }
    .joined = вступает в игру ({ $at }) — { $sheet }
    .revised = параметры теперь такие ({ $at }) — { $sheet }
    .found = даёт о себе знать ({ $at })
    .found_by = { $by } замечает, что здесь кто-то есть ({ $at })
    .renamed = теперь зовётся { $name }
    .renamed_swapping = меняется именами с персонажем { $name }
    .placed = теперь в другом месте: { $at }
    .uncovered = 🗝️ На { $at } открывается потайная комната
    .left = выходит из игры
    .finished = заканчивает ход
    .helped = 🧯 помогает потушиться (горит **{ $whom }**): { $what }
    .roused = будит, и { $whom } открывает глаза
    .broke_out = 🔥 На { $at } занимается **новый пожар**
    .merged = 🔥 **Пожары сливаются** в один
    .holed = 🕳️ Зияет провал на { $list }
    .holed_embers = 🕳️ Зияет провал на { $list }, угли сыплются на { $embers }
    .spark = ✨ Искра летит с { $start } и тлеет на { $at }
    .spark_dies = Искра с { $start } без вреда падает на { $at }
    .spark_lost = Искру с { $start } уносит за край карты
    .wind_set = 🌬️ Дует **{ $wind }** ветер. Под открытым небом он понесёт искры, если пожар Огромный или больше.
    .wind_set_none = 🌬️ **Ветра нет**, искры не летят.
    .fell = **падает с высоты { $feet } фт** ({ $at })
    .fell_jump = **прыгает с высоты { $feet } фт** ({ $at })
    .fell_check = { $fall }, { $jump_check } { $roll } { save-against } { $mark }
    .fell_water = { $fall }, в воду
    .seared = Взрыв задевает клетки и преграды (всего { $count }): { $list }
    .searched = обыскивает комнату{ $count ->
            [0] : никого
           *[other] {""}
        }
    .tended = 🩹 оказывает первую помощь (**{ $whom }**), { $aid_check } { $roll } { save-against } { $mark }
    .tended_healing = 🩹 лечит (**{ $whom }**), { $working }
    .drenched = 💧 окатывает из ведра (**{ $whom }**)
    .drenched_self = 💧 окатывает себя из ведра
    .bled = истекает кровью (к100: { $die })
    .bled_stop = кровь останавливается (к100: { $die })
option-set =
    .pace_live = ⚙️ Играем **вживую**: я никого не зову.
    .pace_post = ⚙️ Играем **по переписке**: каждый раунд я зову игроков, а когда все походят — Мастера.
    .pace_auto = ⚙️ Играем в темпе **авто**: каждый раунд я зову игроков, а когда все походят, сам начинаю следующий.
    .strict_true = ⚙️ **Строгие** ходы: за раунд — 30 фт и одно действие либо 60 фт. Воду льют по одному ведру и не дальше 10 фт.
    .strict_false = ⚙️ **Свободные** ходы: можно и действовать дважды, и лить воду издалека, я только помечу это.
    .bleeding_true = { $game ->
            [fifth] ⚙️ **Спасброски от смерти**: умирающие бросают их каждый раунд. Выручит первая помощь или любое лечение.
           *[other] ⚙️ **Кровотечение**: умирающие теряют по хиту за раунд. Его остановит первая помощь или любое лечение.
        }
    .bleeding_false = ⚙️ **Без кровотечения**: судьбу умирающих решает стол.
    .water_carried = ⚙️ **Воду носят**: по ведру на каждого. Набирают у воды, а если её нет — за краем карты. Для цепочки там нужен второй.
    .water_free = ⚙️ **Воды вдоволь**: она всегда под рукой.
wind =
    .none = нет
    .moderate = умеренный
    .strong = сильный
    .north = северный
    .northeast = северо-восточный
    .east = восточный
    .southeast = юго-восточный
    .south = южный
    .southwest = юго-западный
    .west = западный
    .northwest = северо-западный
natural-short = нат. { $die }
hardness = твёрдость { $value }
resisted = сопротивление { $value }
by-hand = ✍️ (брошено за столом)
object-left = { $hp ->
        [0] сгорает дотла
       *[other] хитов осталось { $hp }
    }
object =
    .furniture = мебель
    .lamp = лампа
    .torch = факел
    .arrow = стрела
    .spill = масло
barrier =
    .wall = стена
    .door = дверь
    .window = окно
dousing =
    .water = { $count } { $count ->
            [one] галлон
            [few] галлона
           *[many] галлонов
        } воды
    .blanket = { $count ->
            [1] одеяло
            [one] { $count } одеяло
            [few] { $count } одеяла
           *[many] { $count } одеял
        }
    .cold = холод
    .quench = заклинание «тушение»
attack =
    .fire = огонь атакует: { $roll } против КЗ { $ac }, { $result }
    .provoked = огонь атакует на ходу: { $roll } против КЗ { $ac }, { $result }
    .provoked_at = огонь атакует по пути, на { $at }: { $roll } против КЗ { $ac }, { $result }
    .beam = атака { $roll } против КЗ { $ac }, { $result }
attack-result =
    .hit = попадание
    .miss = промах
    .hit_in_smoke = попадание сквозь дым (к100: { $die })
    .smoke = мимо из-за дыма (к100: { $die })
save =
    .catching = { $flames_save }
    .burning = пытается погасить пламя, { $flames_save }
    .rolling = катается по земле, { $flames_save }
    .helped = тушат другие, { $flames_save }
    .gear = { $flames_save } ({ $item })
    .smoke = дым, { $smoke_save }
    .severe_heat = сильная жара, { $smoke_save }
    .extreme_heat = экстремальная жара, { $smoke_save }
    .ceiling = уворачивается от обвала, { $flames_save }
    .blast = уворачивается от взрыва, { $flames_save }
cause =
    .fire = огонь
    .burning = горение
    .hot_air = горячий воздух
    .hot_metal = раскалённый металл
    .severe_heat = сильная жара
    .extreme_heat = экстремальная жара
    .smoke = дым
    .beam = балка
    .ceiling = обвал
    .gm = решение Мастера
    .fall = падение
    .blast = огненный взрыв
    .cold = холод
    .hail = град
    .flask = горящая склянка
    .arrow = стрела
    .arrow_flame = пламя стрелы
    .bleeding = кровотечение
    .blow = удар
became =
    .well = снова на ногах
    .staggered = **еле стоит**
    .disabled = **едва держится**
    .unconscious = **теряет сознание**
    .dying = **при смерти**
    .dead = **погибает** 💀
    .alight = **загорается** 🔥
    .put_out = **больше не горит**
    .choking = задыхается
    .heatstroke = получает **тепловой удар**
    .awake = просыпается
    .stable = **состояние стабильно**
remark =
    .second_action = 📝 второе действие за раунд
    .out_of_reach = 📝 по правилам не достать, но засчитано
    .long_move = 📝 больше 60 фт за раунд
    .stumbled = 📝 задыхается и может сделать лишь шаг
    .helping = 🧯 помогает сбить пламя
    .fell_short = 📝 дальше в этом раунде не успевает
    .could_not_act = 📝 действовать в этом раунде уже не успевает
    .line_out_of_reach = 🪣 цепочка не достаёт до огня
    .line_started = 🪣 встаёт в цепочку и будет лить каждый раунд
    .line_stopped = 🪣 останавливает цепочку
    .set_down = 📝 больше не на руках
    .stands_by = ждёт, пока не станет опасно
    .called_back = больше не ждёт: опасность рядом
    .bucket_filled = 🪣 набирает ведро
    .line_dry = 🪣 у воды никого, цепочка стоит
    .metal_cooled = металл остывает
    .taken_over = снова с игроком; параметры и раны прежние

own-figure =
    .hp = хиты { $value }
    .hardness = твёрдость { $value }
    .flammable = особо горючее
    .not_flammable = не особо горючее

gm-only = 🙈 Это видите только вы:
