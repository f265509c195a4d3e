# Фраза, которую Мастер читает вслух. `where` — это `in-room` или пустая строка.
narration =
    .both = { $fire }, а { $people }
    .two = { $one } и { $other }
    .others = другие
    .out = Последние языки пламени с шипением гаснут
    .ceiling = Потолок { $where } с грохотом рушится
    .lit = Вспыхивает пожар { $where }
    .new_room = Теперь горит и { $where }
    .door_gives_way = Дверь прогорает насквозь
    .wall_gives_way = Стена прогорает насквозь
    .window_gives_way = Со звоном лопается окно
    .beams = Сверху валятся горящие балки
    .grows = Пламя { $where } набирает силу
    .shrinks = Пламя слабеет
    .lamp_catches = Вспыхивает лампа { $where }
    .furniture_catches = Занимается мебель { $where }
    .spreads = Огонь { $where } бежит всё дальше
    .creeps = Огонь { $where } ползёт дальше
    .burns_out = Пол { $where } рассыпается золой
    .scorches = Пламя { $where } лижет всё, до чего дотянется
    .burns = Огонь { $where } трещит и не унимается
    .dead = { $who } { $count ->
            [1] погибает
           *[other] погибают
        }
    .dying = { $who } { $count ->
            [1] падает при смерти
           *[other] падают при смерти
        }
    .unconscious = { $who } { $count ->
            [1] теряет сознание
           *[other] теряют сознание
        }
    .alight = { $who } { $count ->
            [1] загорается
           *[other] загораются
        }
    .torch_catches = Вспыхивает факел { $where }
    .broke_out = Занимается новый пожар { $where }
    .merged = Пожары сливаются в один
    .climbs = Пламя { $where } пробивается сквозь пол
    .roof_catches = Занимается крыша
    .floor_gives_way = Пол { $where } проваливается
    .roof_gives_way = Проваливается крыша
    .sparks = Ветер несёт искры
    .arrow_catches = Горит стрела { $where }
    .spill_catches = Вспыхивает разлитое масло { $where }
    .roof_holed = В крыше прогорает дыра
in-room = в комнате «{ $room }»
    .common_room = в общем зале
    .kitchen = на кухне
    .pantry = в кладовой
    .guest_room = в спальне
    .hall = в сенях
    .snug = в каморке
    .hayloft = на сеновале
    .tack_room = в сбруйной
    .stalls = в стойлах
    .stacks = среди штабелей
    .oil_store = на складе масла
    .office = в конторе
    .cabin = в каюте
    .shelves = среди стеллажей
    .archive = в архиве
    .reading_room = в читальне
    .study = в кабинете
    .barracks = в казарме
    .great_hall = в главном зале
    .cistern = у водосбора
    .gatehouse = в караулке
    .storeroom = в погребе
    .wine_cellar = в винном погребе
    .landing = в коридоре
    .garret = в людской
    .best_room = в горнице
    .red_room = в красной комнате
    .chamber = в светлице
    .nursery = в детской
    .dormitory = в ночлежке
    .bakery = в пекарне
    .weaving_shop = в ткацкой
    .smithy = в кузнице
    .stable = в конюшне
    .cottage = в избе

# Всё это идёт после имени персонажа. Полный расчёт — в events.ftl.
brief-save =
    .rolling = катается по земле: { $flames_save }
    .helped = тушат другие: { $flames_save }
brief-doused =
    .water = выливает { $what }
    .blanket = набрасывает на огонь { $what }
    .cold = обрушивает на огонь { $what }
    .quench = творит { $what }
brief =
    .saved = { $save } { $roll } { save-against } { $mark }
    .moved = проходит { $feet } фт
    .carried = { $by } несёт на руках
    .put_out = гасит { $squares }
    .object_put_out = { $object } гаснет
    .opens = открывает { $barrier }
    .opens_doors = открывает { $count } { $count ->
            [one] дверь
            [few] двери
           *[many] дверей
        }
    .shuts = закрывает { $barrier }
    .joined = вступает в игру
    .revised = параметры изменены
    .placed = теперь здесь
    .renamed = прежнее имя — { $name }
    .heals = лечит: { $whom }
    .first_aid = первая помощь: { $whom }, { $roll } { $mark }
    .finds = находит: { $names }
    .carries = несёт: { $names }
    .carries_out = выносит: { $names }
    .helps = тушит: { $whom }
    .wakes = будит: { $whom }

status =
    .gm = 🎭 Игру ведёт **{ $gm }**
    .post = игра по переписке
    .auto = раунды идут сами
    .strict = строгие ходы
    .nothing = Ничего важного.
    .bleeding = { $game ->
            [fifth] со спасбросками от смерти
           *[other] с кровотечением
        }
    .carried = воду носят
summons =
    .round = ⏳ Раунд { $round }, ваш ход: { $who }
    .ready = ✅ { $who }, в раунде { $round } игроки походили. Нажмите **Дальше**.
    .stuck = ⏸️ { $who }, в раунде { $round } никто из игроков не может действовать: дело за вами.


# Состояние персонажа на карточке раунда, в двух словах. Тяжёлое — жирным.
plight =
    .alight = **горит**
    .in_fire = **в огне**
    .dying = **при смерти**
    .stable = **без чувств, стабильно**
    .unconscious = **без сознания**
    .choking = **задыхается**
    .near_collapse = **еле стоит**
    .asleep = спит
    .metal = металл жжёт
    .smoke = в дыму
    .carrying = с ношей
    .carried = на руках
    .standing_by = выжидает
    .bucket = с ведром
    .inside = ещё внутри
