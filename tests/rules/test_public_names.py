import rules

RELEASED = {
    "Dice", "DiceExpression", "Member", "RandomDice", "Refusal", "Scene", "Shot",
    "crowd", "light", "odds", "plain_room", "play_round", "seeded", "shoot", "stray_band",
}  # fmt: skip


def test_no_released_name_goes_missing():
    assert {name for name in rules.__all__ if hasattr(rules, name)} >= RELEASED
