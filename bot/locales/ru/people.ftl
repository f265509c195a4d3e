# Люди, которых надо спасти.

person =
    .guest = Гость
    .child = Ребёнок
    .innkeeper = Хозяин
    .cook = Кухарка
    .drunk = Пьяница
    .baker = Пекарь
    .apprentice = Подмастерье
    .weaver = Ткачиха
    .grandmother = Бабушка
    .groom = Конюх
    .tramp = Бродяга
    .farmer = Крестьянин
    .watchman = Сторож
    .clerk = Приказчик
    .porter = Грузчик
    .captain = Капитан
    .sailor = Матрос
    .passenger = Пассажир
    .librarian = Библиотекарь
    .scribe = Писец
    .soldier = Солдат
    .prisoner = Узник

people =
    .more = в опасности ещё { $count }
    .safe = в безопасности: { $names }
    .dead = 💀 { $names }
    .all_out = 🚪 Все, о ком вы знаете, в безопасности. Ищите дальше, или пусть Мастер подведёт итоги: `/пожар закончить`.
    .all_out_or_dead = 🚪 Все, о ком вы знаете, выбрались или погибли. Ищите дальше, или пусть Мастер подведёт итоги: `/пожар закончить`.
    .all_dead = 💀 Все, о ком вы знаете, погибли. Мастер может подвести итоги: `/пожар закончить`.

rescue =
    .won = 🏆 **Победа:** спасено { $saved } из { $all }
    .lost = 🕯️ **Поражение:** спасено { $saved } из { $all }
    .by = { $name } (спасает { $by })
    .saved = **Спасены:** { $names }
    .inside = **Остались в огне:** { $names }
    .dead = **Погибли:** { $names }
    .party_safe = **Уцелевшие герои:** { $names }
    .party_inside = **Герои в опасности:** { $names }
    .party_dead = **Павшие герои:** { $names }

to-rescue =
    .wake = Разбудить: { $name }
    .carry_on = Нести дальше, наружу: { $name }

refusal-asleep = { $name } спит. Разбудить может тот, кто рядом: нажмите «Идти».
refusal-not-asleep = { $name } не спит.
refusal-people-need-scene = Люди есть только в готовых сценах. Начните без параметра `люди` и добавьте своих: `/персонаж войти сколько:`.
