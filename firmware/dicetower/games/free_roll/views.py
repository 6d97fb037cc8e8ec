"""What Free roll shows."""

from dicetower.kit.views import View

KINDS: tuple[int | None, ...] = (6, 8, 10, 12, 20, None, 4)  # sides; None is the charms
MOST_DICE = 6
# The cursor's places after the last die.
FEWER, KIND, MORE = CONTROLS = range(3)


class PadFreeRoll(View):
    """One pad's dice, and the cursor that moves along them."""

    sides: int | None  # None for the charms
    faces: tuple[int, ...]  # from 1; 0 is not rolled, or in the air
    held: tuple[bool, ...]
    cursor: int  # a die or, after them, one of the `CONTROLS`
    tumble: int | None
    total: int | None


class TowerFreeRoll(View):
    """Every pad's total."""

    totals: tuple[int | None, ...]  # from seat 1
