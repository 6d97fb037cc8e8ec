"""A sample of each of Free roll's views, with the extremes."""

from dicetower.games.free_roll import views
from dicetower.kit.views import View

SAMPLES: dict[str, View] = {
    "pad-free-roll": views.PadFreeRoll(6, (3, 5), (False, True), 1, None, 8),
    "pad-free-roll-d20": views.PadFreeRoll(20, (20,) * 6, (True, False) * 3, 8, None, 120),
    "pad-free-roll-charms": views.PadFreeRoll(None, (2, 0, 0), (True, False, False), 4, 3, None),
    "pad-free-roll-unrolled": views.PadFreeRoll(6, (0, 0), (False, False), 0, None, None),
    "pad-free-roll-hold": views.PadFreeRoll(6, (3, 5), (False, True), 0, None, 8),
    "pad-free-roll-fewer": views.PadFreeRoll(6, (3, 5), (False, True), 2, None, 8),
    "pad-free-roll-more": views.PadFreeRoll(6, (3, 5), (False, True), 4, None, 8),
    "pad-free-roll-one": views.PadFreeRoll(6, (3,), (False,), 1, None, 3),
    "pad-free-roll-all-held": views.PadFreeRoll(6, (3, 5), (True, True), 2, None, 8),
    "tower-free-roll": views.TowerFreeRoll((8, None, 120, 17, None, 3)),
    "tower-free-roll-twelve": views.TowerFreeRoll(
        (8, None, 120, 17, None, 3, 9, 11, 66, 120, 2, 100)
    ),
}
