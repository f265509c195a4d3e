# В шрифте нет эмодзи и стрелок.
legend =
    .flame = горит
    .scorch = опалено
    .burnt = выгорело
    .changed = изменилось
    .smoke = дым
    .rubble = обвал
    .furniture = мебель
    .lamp = лампа
    .stairs = лестница к выходу
    .stairs_up = лестница вверх
    .stairs_down = лестница вниз
    .stairs_both = лестница вверх и вниз
    .hole = провал
    .air = пустота
    .rafters = может гореть сверху
    .thatch = соломенная крыша
    .torch = факел
    .moderate_wind = ветер
    .strong_wind = сильный ветер
    .straw = { material.straw }
    .oil = { material.oil }
    .dry = { material.dry }
    .plank = { material.plank }
    .timber = { material.timber }
    .stone = { material.stone }
    .iron = { material.iron }
    .glass = { material.glass }
    .water = вода
    .stone_wall = кладка
    .timber_wall = сруб
    .stone_edge = каменная стена
    .timber_edge = деревянная стена
    .door = дверь закрыта
    .open_door = дверь открыта
    .window = окно
    .open_window = окно открыто
chart =
    .odds = Шансы по дальности
    .feet = футы
    .this_shot = этот выстрел, { $feet } фт
    .shortcut = сразу шальной с { $feet } фт
    .hopeless = безнадёжно с { $feet } фт
    .on_target = В цель
    .stray_check = Шальной выстрел
    .ally_hit = По своим
    .squares = Горящие клетки
    .hp = Хиты пожара
    .round = раунд
storey-caption = { $side ->
        [down] { $depth ->
            [1] Подвал
           *[other] Подвал { $depth }
        }
       *[up] { $ordinal }-й этаж
    }
film-caption = Раунд { $round } · в огне { count-squares }
alt =
    .shot = Линейка из двадцати результатов с зонами и отметкой броска. { $verdict }
    .odds = График шансов каждого исхода по дальности. На этой дальности: { $verdict }
    .map = Карта пожара. { $state }. Горят: { $burning }.
    .forecast = Тепловая карта здания. Скорее загорятся, чем нет: { $squares }.
    .film = Анимация пожара от начала до конца. { $verdict }
    .recap = Два графика по раундам: горящие клетки и хиты пожара.
