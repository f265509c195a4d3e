# Всё, что случилось с персонажем, идёт после его имени через точку с запятой — в настоящем времени, без рода.
event =
    .lit = 🔥 Подожжено: { $list }
    .resumed = 📦 Сцена восстановлена из экспорта.
    .scorched = { $at } получает { $damage } ({ $working }), остаётся хитов: { $hp }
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
    .put_out = 💧 Потушено: { $list }
    .object_damaged = { $at }: { $object } горит и получает { $damage } (1к6: { $die }), { $left }
    .object_damaged_hit = { $at }: { $object } под ударом и получает { $damage } (1к6: { $die }), { $left }
    .object_caught = 🔥 Вспыхивает: { $list }
    .object_put_out = 💧 { $at }: { $object } больше не горит
    .resized_up = 📈 Теперь пожар **{ $size }**
    .resized_down = 📉 Пожар уменьшается, теперь он **{ $size }**
    .went_out = 💧 **Пожар гаснет**
    .ceiling_rolled = Потолок держится: { $room } (к100: { $die })
    .ceiling_rolled_fell = 💥 **Рушится потолок: { $room }** (к100: { $die })
    .doused = 💧 **{ $who }**: { $what } на { $at }
    .door_moved_open = 🚪 **{ $who }** открывает { $barrier } { $at }
    .door_moved_shut = 🚪 **{ $who }** закрывает { $barrier } { $at }
    .edited = ✏️ Мастер меняет { $list }: { $to }
    .stood_in_fire = заканчивает ход в огне, автоматическое попадание
    .beam_rolled = балка не падает (к100: { $die })
    .beam_rolled_fell = 🪵 падает балка (к100: { $die })
    .saved = { $save } { $roll } против КС { $dc } { $mark }
    .hurt = **{ $damage } урона**, { $cause }
    .hurt_nonlethal = **{ $damage } нелетального урона**, { $cause }
    .healed = восстанавливает { $amount } { $amount ->
            [one] хит
            [few] хита
           *[many] хитов
        }
    .item_burned = { $item }: урон { $damage }
    .item_burned_gone = сгорает: { $item }
    .moved = идёт { $route } ({ $feet } фт)
    .moved_carried = на руках (несёт { $by }), { $route }
    .joined = входит в сцену ({ $at }): { $sheet }
    .revised = новые параметры ({ $at }) — { $sheet }
    .found = выдаёт себя: { $at }
    .found_by = обнаруживается: { $at } (находит { $by })
    .renamed = теперь зовётся { $name }
    .uncovered = 🗝️ Открывается потайная комната: { $at }
    .left = покидает сцену
    .finished = заканчивает ход
    .helped = 🧯 тушит персонажа **{ $whom }**: { $what }
    .roused = будит: { $whom }
    .broke_out = 🔥 **Новый пожар**: { $at }
    .merged = 🔥 **Пожары сливаются** в один
    .holed = 🕳️ Провал: { $list }
    .holed_embers = 🕳️ Провал: { $list }. Угли падают на { $embers }
    .spark = ✨ Искра летит с { $start } и тлеет на { $at }
    .spark_dies = Искра с { $start } без вреда падает на { $at }
    .spark_lost = Искру с { $start } уносит за край карты
    .wind_set = 🌬️ Ветер: **{ $wind }**. Огромный пожар на открытом воздухе бросает искры.
    .wind_set_none = 🌬️ **Ветра нет**, искры не летят.
    .fell = **падает с { $feet } футов** на { $at }
    .fell_jump = **прыгает с { $feet } футов** на { $at }
    .fell_check = { $fall }, Прыжки или Акробатика { $roll } против КС { $dc } { $mark }
    .fell_water = { $fall }, в воду
    .seared = Взрыв по клеткам ({ $count }): { $list }
option-set =
    .pace_live = ⚙️ Темп: **вживую**. Бот никого не зовёт.
    .pace_post = ⚙️ Темп: **по переписке**. Каждый раунд бот зовёт игроков, а когда все готовы — Мастера.
    .pace_auto = ⚙️ Темп: **авто**. Каждый раунд бот зовёт игроков, а когда все готовы, сам играет следующий.
    .strict_true = ⚙️ **Строгие** ходы: 30 фт и одно действие за раунд либо 60 фт. Воды — не больше ведра и не дальше 10 фт.
    .strict_false = ⚙️ **Свободные** ходы: второе действие или дальний бросок разрешены, с пометкой.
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
by-hand = ✍️ (введено вручную)
object-left = { $hp ->
        [0] сгорает дотла
       *[other] остаётся хитов: { $hp }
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
    .fire = огонь атакует, { $roll } против КЗ { $ac }, { $result }
    .provoked = провоцирует атаку, { $roll } против КЗ { $ac }, { $result }
    .provoked_at = провоцирует атаку на { $at }, { $roll } против КЗ { $ac }, { $result }
    .beam = атака { $roll } против КЗ { $ac }, { $result }
attack-result =
    .hit = попадание
    .miss = промах
    .hit_in_smoke = попадание сквозь дым (к100: { $die })
    .smoke = мимо из-за дыма (к100: { $die })
save =
    .catching = Рефлексы
    .burning = Рефлексы, чтобы погаснуть,
    .rolling = катается по земле, Рефлексы
    .helped = с чужой помощью, Рефлексы
    .gear = Рефлексы ({ $item })
    .smoke = дым, Стойкость
    .severe_heat = сильная жара, Стойкость
    .extreme_heat = экстремальная жара, Стойкость
    .ceiling = Рефлексы на половину урона
    .blast = Рефлексы на половину урона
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
    .gm = прочее
    .fall = падение
    .blast = огненный взрыв
    .cold = холод
    .hail = град
    .flask = горящая склянка
    .arrow = стрела
    .arrow_flame = пламя стрелы
became =
    .well = снова на ногах
    .staggered = **еле стоит**
    .disabled = **выходит из строя**
    .unconscious = **теряет сознание**
    .dying = **при смерти**
    .dead = **погибает** 💀
    .alight = **загорается** 🔥
    .put_out = **больше не горит**
    .choking = задыхается
    .heatstroke = получает **тепловой удар**
    .awake = просыпается
remark =
    .second_action = 📝 второе действие за раунд
    .out_of_reach = 📝 по правилам далеко, но засчитано
    .long_move = 📝 больше 60 фт за раунд
    .stumbled = 📝 задыхается и может сделать лишь шаг
    .helping = 🧯 помогает сбить пламя
    .fell_short = 📝 дальше в этом раунде не успевает
    .could_not_act = 📝 на действие в этом раунде уже не хватает
    .line_out_of_reach = 🪣 цепочка не достаёт до огня
    .line_started = 🪣 будет повторять это каждый раунд
    .line_stopped = 🪣 останавливает цепочку
    .set_down = 📝 больше не на руках

own-figure =
    .hp = хиты { $value }
    .hardness = твёрдость { $value }
    .flammable = особо горючее
    .not_flammable = не особо горючее

gm-only = 🙈 Это видите только вы:
