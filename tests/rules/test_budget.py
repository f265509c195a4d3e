import pytest

from rules.budget import Budget, OverBudget, spend


def test_a_budget_can_be_spent_to_the_last_unit_and_no_further():
    with Budget(10) as budget:
        spend(4)
        spend(6)
        with pytest.raises(OverBudget):
            spend(1)
    spend(100)
    assert budget.spent == 11


def test_a_budget_within_another_has_only_what_is_left_and_is_charged_to_both():
    with Budget(10) as outer:
        spend(3)
        with Budget(100) as inner:
            spend(2)
        spend(1)
    assert (inner.units, inner.spent, outer.spent) == (7, 2, 6)
