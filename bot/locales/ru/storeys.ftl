storey = { $number ->
        [-1] подвал
        [0] первый этаж
        [1] второй этаж
        [2] третий этаж
        [3] четвёртый этаж
        [4] пятый этаж
        [5] шестой этаж
        [6] седьмой этаж
        [7] восьмой этаж
       *[other] уровень { $number }
    }
    .roof = крыша
on-storey = { $number ->
        [-1] в подвале
        [0] на первом этаже
        [1] на втором этаже
        [2] на третьем этаже
        [3] на четвёртом этаже
        [4] на пятом этаже
        [5] на шестом этаже
        [6] на седьмом этаже
        [7] на восьмом этаже
       *[other] на уровне { $number }
    }
    .roof = на крыше

jump =
    .climb = Вылезти в окно
    .climb_with = Вынести через окно: { $name }
    .window = Выпрыгнуть в окно
    .window_with = В окно вместе: { $name }
    .edge = Спрыгнуть
    .edge_with = Спрыгнуть вместе: { $name }
    .water = Спрыгнуть в воду
    .water_with = В воду вместе: { $name }
break =
    .door = Ломать дверь ({ $at }, хиты { $hp })
    .window = Разбить окно ({ $at })
    .wall = Ломать стену ({ $at }, хиты { $hp })

fall =
    .fell = падает с высоты { $feet } фт
    .fell_water = падает с { $feet } фт в глубокую воду
    .jumped = прыгает с высоты { $feet } фт
    .jumped_water = прыгает с { $feet } фт в глубокую воду
    .check = { $game ->
            [articles] Прыжок
           *[other] { $jump_check }
        } { $roll } { save-against } { $mark }
struck-barrier =
    .wall = стену
    .door = дверь
    .window = окно
struck =
    .holds = 🪓 ломает { $barrier } { $at }: урон { $damage } ({ $working }), хитов осталось { $hp }
    .breaks = 💥 **пробивает { $barrier }** { $at } ({ $working })
brief-struck =
    .holds = ломает { $barrier }: урон { $working } за твёрдость, хитов осталось { $hp }
    .breaks = пробивает { $barrier }: урон { $working } за твёрдость
