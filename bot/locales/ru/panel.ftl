# Личная панель игрока. Названия перемещений и бросков — в fire.ftl.
panel =
    .action_left = ⏳ В этом раунде ещё { $feet } фт и действие либо { $running } фт.
    .feet_left = В этом раунде ещё { $feet } фт.
    .choking = Вы задыхаетесь и можете сделать лишь шаг.
    .spent = В этом раунде больше ничего не успеть.
    .smoke_hides = 💨 В дыму здесь может кто-то быть.
deed =
    .search = Обыскать комнату
    .set_down = Опустить: { $name }
    .first_aid = Первая помощь: { $name }
    .cool = Остудить металл: { $name }
    .cool_self = Остудить свой металл
    .stand_by = Выжидать

# Цена и риск варианта. Discord покажет не больше 100 знаков.
prospect =
    .feet = { $feet } фт
    .rounds = { count-rounds }
    .action = действие
    .full_round = весь раунд
    .free = без затрат
    .deed_must_wait = вылить не успеть
    .blow_must_wait = ударить не успеть
    .hit = попасть: { $chance }
    .target_hp = хитов осталось: { $hp }
    .friend = ⚠️ задеть своего: { $chance }
    .second_action = 📝 второе действие
    .long_move = 📝 больше нормы за раунд
    .flames = ⚠️ { $count } { $count ->
            [one] горящая клетка
            [few] горящие клетки
           *[many] горящих клеток
        }
    .flames_later = ⚠️ дальше огонь
    .lands_in_flames = ⚠️ внизу огонь
    .fall = ⚠️ высота { $feet } фт, до { $dice }к6
    .harmless_fall = высота { $feet } фт, без вреда
    .leaves = ⚠️ { $name } остаётся
    .takes = { $name } с вами
    .smoke = дым, можно задохнуться
    .searched = обыскано
    .feet_of = лишь { $feet } фт из { $all }

# Что даёт вариант, если из названия не ясно. Ключ — последняя часть ключа названия.
offer-does =
    .search = найдёте всех в комнате
    .first_aid = { $aid_dc } и выше на к20 остановит кровь
    .stand_by = раунды вас не ждут, пока не станет опасно
    .waterside = наберёте ведро
    .help_water = даёт спасбросок с +4
    .help_blanket = даёт спасбросок с +4
    .cool = нужно ведро
    .cool_self = нужно ведро
    .dive = пламя погаснет
    .outside = за край карты
