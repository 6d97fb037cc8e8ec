"""A sample of each of the game's views, with the extremes."""

from dicetower.games.yacht import teaching
from dicetower.games.yacht.views import Hand, PadYacht, Practice, Step, TowerYacht
from dicetower.kit.samples import BOT, THREE, TWELVE, WIDEST, ZOE
from dicetower.kit.seats import SEATS
from dicetower.kit.views import View

_NEW = Hand((2, None, 9, None, None, 24, None, None, None, 0, None, None))
_HOLD = Hand(_NEW.card, Step.HOLD, (5, 2, 5, 5, 2), (True, False, True, True, False), 2, 2)
_PICK = _HOLD._replace(step=Step.PICK, cursor=7)
_YACHT = Hand((*_NEW.card[:11], 50), Step.DONE, (5,) * 5, rolls=3, cursor=11)
_RICH = WIDEST._replace(cards_won=297)
_TWELVE = tuple(each._replace(cards_won=140 + each.seat * 37 % 60) for each in TWELVE)

SAMPLES: dict[str, View] = {
    "yacht-tower": TowerYacht(5, THREE, (1, 5), seconds_left=4),
    "yacht-tower-twelve": TowerYacht(12, _TWELVE, SEATS),
    "yacht-tower-yacht": TowerYacht(5, THREE, (), (1,)),
    "yacht-pad-roll": PadYacht(5, ZOE, _NEW, 40),
    "yacht-pad-rolling": PadYacht(5, ZOE, _HOLD._replace(faces=(5, 0, 5, 5, 0), cursor=0), 40),
    "yacht-pad-hold": PadYacht(5, ZOE, _HOLD, 40),
    "yacht-pad-to-the-card": PadYacht(12, _RICH, _HOLD._replace(cursor=5), 40, 6),
    "yacht-pad-pick": PadYacht(5, ZOE, _PICK, 40),
    "yacht-pad-confirm": PadYacht(5, ZOE, _PICK._replace(step=Step.CONFIRM, cursor=6), 40),
    "yacht-pad-yacht": PadYacht(12, _RICH, _YACHT, 288),
    "yacht-pad-bot": PadYacht(5, BOT, _HOLD, 40),
    **{f"yacht-lesson-{page}": lesson for page, lesson in enumerate(teaching.LESSONS)},
    **{f"yacht-practice-{step}": Practice(step) for step in (0, 2, 5, 8)},
}
