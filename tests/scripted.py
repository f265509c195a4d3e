"""Dice that fall as a test says."""


class scripted:
    """`scripted(d6=[6, 4], d20=15)`: a list is used up in order, a single figure falls every time.

    A die that the test did not provide for is a failure. Lots fall on the first choice unless `lots` is given.
    """

    def __init__(self, lots=0, **faces):
        self.faces = {
            int(die[1:]): given if isinstance(given, int) else list(given) for die, given in faces.items()
        }
        self.lots = lots if isinstance(lots, int) else list(lots)

    def roll(self, sides):
        given = self.faces.get(sides)
        assert given, f"the rules asked for a d{sides} that the script does not have"
        return given if isinstance(given, int) else given.pop(0)

    def draw(self, count):
        lot = self.lots if isinstance(self.lots, int) else self.lots.pop(0)
        assert lot < count
        return lot

    @property
    def used_up(self):
        return not any(given for given in self.faces.values() if isinstance(given, list))
