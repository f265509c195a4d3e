import rules

RELEASED = {
    "Dice", "DiceExpression", "Member", "RandomDice", "Refusal", "Scene", "Shot",
    "crowd", "light", "odds", "plain_room", "play_round", "seeded", "shoot", "stray_band",
}  # fmt: skip


def test_no_released_name_goes_missing():
    assert {name for name in rules.__all__ if hasattr(rules, name)} >= RELEASED


def test_the_types_that_the_functions_hand_out_are_public():
    dice, shot = rules.seeded(1), rules.Shot(rules.crowd(5), damage=rules.DiceExpression(((1, 6),)))
    result = rules.shoot(shot, dice, roll=20)
    scene, events = rules.light(rules.Scene(rules.plain_room(3, 3, "straw")), ["A1"], dice)
    values = [rules.odds(shot), result, result.target, result.check, result.check.damage]
    assert {type(value).__name__ for value in (*values, scene.state, scene.building)} <= set(rules.__all__)
    assert isinstance(events[0], rules.events.Lit) and all(isinstance(event, rules.Event) for event in events)
