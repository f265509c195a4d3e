# Игровые системы. Что из них доступно любому сообщению, сказано в английском файле.
system-articles = По двум статьям
    .game = articles
    .flames_save = Рефлексы
    .smoke_save = Стойкость
system-bx = B/X и Old-School Essentials
    .game = bx
    .flames_save = Дыхание
    .smoke_save = Смерть
system-basic_fantasy = Basic Fantasy
    .game = basic_fantasy
    .flames_save = Дыхание дракона
    .smoke_save = Луч смерти
system-35 = D&D 3.5
    .game = third
    .flames_save = Рефлексы
    .smoke_save = Стойкость
system-5e = D&D 5e
    .game = fifth
    .flames_save = Ловкость
    .smoke_save = Телосложение

option-system = Игра, чьи числа вы вводите и видите: КЗ, дальности, спасброски и смерть
    .name = система
option-here = True: система только для этого канала и его веток. Это может и роль Мастера
    .name = здесь

refusal-here-is-for-system = Параметр `здесь` идёт только вместе с `система`. Остальные настройки общие для всего сервера.
refusal-not-a-servers-gm = Систему канала выбирает тот, у кого есть роль Мастера или право «Управлять сервером».
refusal-too-many-systems = Каналов со своей системой здесь уже { $limit }, а это предел. Освободить место можно так: `/настройки система:По умолчанию здесь:True`.
refusal-aac-limit = «{ $text }» — за пределами: восходящий КЗ бывает от 0 до { $best }, и чем он выше, тем лучше.
refusal-ac-by-name = В этой системе КЗ для «{ $text }» зависит от того, кто носит доспех. Укажите число из листа, например `КЗ { AC(5) }`.
