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
    .bandit = Разбойник

people =
    .safe = в безопасности { $count }
    .dead = 💀 { $count }
    .all_out = 🚪 Из найденных никто не в беде.
    .all_dead = 💀 Все, о ком вы знаете, погибли.
    .in_danger = в беде { $count }
    .search_on = 🔦 Внутри ещё могут быть люди. Ищите кнопкой **Идти**, пока Мастер не нажмёт **Конец**.
    .unsearched = 🔦 Не обыскано: { $rooms }

rescue =
    .won = 🏆 **Победа:** спасли { $saved } из { $all }
    .lost = 🕯️ **Поражение:** спасли { $saved } из { $all }
    .by = { $name } (выручает { $by })
    .saved = **В безопасности:** { $names }
    .inside = **Не спасены:** { $names }
    .dead = **Среди погибших:** { $names }
    .party_safe = **Уцелевшие герои:** { $names }
    .party_inside = **Герои в опасности:** { $names }
    .party_dead = **Павшие герои:** { $names }
    .undecided = 🔦 **Итога пока нет:** внутри ещё могут быть люди. Ищите кнопкой **Идти**, пока Мастер не нажмёт **Конец**.

to-rescue =
    .wake = Разбудить: { $name }
    .carry_on = Нести дальше к выходу: { $name }

refusal-asleep = { $name } спит. Разбудить может тот, кто рядом: нажмите «Идти».
refusal-not-asleep = { $name } не спит.
refusal-people-need-scene = Люди есть только в готовых сценах. Начните без параметра `люди` и добавьте своих: `/персонаж войти сколько:`.
