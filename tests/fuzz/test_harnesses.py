import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.fuzz.harnesses import HARNESSES

SPLICE = st.tuples(st.integers(0, 6000), st.integers(0, 3), st.text('019 ,;:|-+"#xd\n(я', max_size=3))


@pytest.mark.parametrize("name", HARNESSES)
@settings(max_examples=20)
@given(seed=st.integers(0, 4), splices=st.lists(SPLICE, min_size=1, max_size=3))
@example(seed=0, splices=[])
def test_a_good_input_with_slips_in_it_works_or_is_refused(name, seed, splices):
    harness, seeds = HARNESSES[name]
    text = seeds[seed % len(seeds)]
    for at, cut, added in splices:
        at %= len(text) + 1
        text = text[:at] + added + text[at + cut :]
    harness(text.encode())
