"""A sample of each of the game's views, with the extremes."""

from dicetower.games.liars import teaching, views
from dicetower.games.liars.bids import Bid
from dicetower.kit.samples import BOT, SIX, THREE, TWELVE, UNNAMED, WIDEST, ZOE
from dicetower.kit.views import View

_HAND, _BID, _HIGHEST = (1, 2, 4, 4, 6), Bid(4, 4), Bid(30, 6)
_DICE = ((1, 5), (3, 4), (5, 2))
_HANDS = ((ZOE, _HAND), (UNNAMED, (2, 3, 4, 5)), (BOT, (1, 6)))
_MOST_DICE = tuple((player.seat, 0 if player is BOT else 5) for player in SIX)
_FEW_DICE = tuple((player.seat, (2, 2, 0, 1)[player.seat % 4]) for player in TWELVE)
_PAIRS = tuple((player, (player.seat % 5 + 1, 6)) for player in TWELVE)

SAMPLES: dict[str, View] = {
    "liars-shaking": views.Shaking(3, 28, 2),
    "liars-tower-opening": views.TowerBidding(THREE, _DICE, ZOE, None, None, None),
    "liars-tower": views.TowerBidding(THREE, _DICE, UNNAMED, _BID, ZOE, None),
    "liars-tower-six": views.TowerBidding(SIX, _MOST_DICE, ZOE, Bid(25, 6), WIDEST, 8),
    "liars-tower-six-opening": views.TowerBidding(SIX, _MOST_DICE, WIDEST, None, None, 8),
    "liars-tower-twelve": views.TowerBidding(TWELVE, _FEW_DICE, TWELVE[10], _BID, TWELVE[8], 8),
    "liars-pad-opening": views.PadBidding(_HAND, 11, ZOE, None, None, True, Bid(2, 2)),
    "liars-pad-waiting-for-a-bid": views.PadBidding(_HAND, 11, WIDEST, None, None),
    "liars-pad-waiting": views.PadBidding(_HAND, 11, BOT, _BID, UNNAMED),
    "liars-pad-turn": views.PadBidding(_HAND, 11, ZOE, _BID, BOT, True, _BID.raised()),
    "liars-pad-late": views.PadBidding(_HAND, 30, ZOE, Bid(28, 6), WIDEST, True, _HIGHEST, 8),
    "liars-pad-highest": views.PadBidding(_HAND, 30, ZOE, _HIGHEST, UNNAMED, True),
    "liars-calling": views.Calling(ZOE, _BID, 0),
    "liars-counting": views.Counting(_HANDS, _BID, 2, False),
    "liars-counted": views.Counting(_HANDS, _BID, 5, True),
    "liars-counted-six": views.Counting(tuple((p, _HAND) for p in SIX), _HIGHEST, 12, True),
    "liars-counted-seven": views.Counting(_PAIRS[5:], Bid(7, 6), 8, True),
    "liars-counted-twelve": views.Counting(_PAIRS, Bid(24, 6), 14, True),
    "liars-losing-a-lie": views.Losing(UNNAMED, 4, True, 16),
    "liars-losing-a-call": views.Losing(ZOE, 2, False, 5),
    "liars-out": views.Losing(BOT, 0, True, 25),
    **{f"liars-lesson-{page}": lesson for page, lesson in enumerate(teaching.LESSONS)},
    **{f"liars-practice-{n}": views.Practice(n) for n in range(len(teaching.PRACTICE_BUTTONS))},
}
