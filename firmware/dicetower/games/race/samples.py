"""A sample of each of the race's views, with the extremes."""

from dataclasses import replace

from dicetower.games.race import views
from dicetower.games.race.views import LOCK_STEPS, Allowance, Flight, Miss
from dicetower.kit.samples import BOT, SIX, THREE, TWELVE, UNNAMED, WIDEST, ZOE
from dicetower.kit.seats import SEATS, TOP_ROW, USUAL_SEATS, Button
from dicetower.kit.views import CHEER_FRAMES, View
from dicetower.rules import Card
from dicetower.rules.charms import CHARMS, Charm

_CARD = Card(Charm.CAT, Charm.HORSESHOE)
_RACE = views.PadRace(UNNAMED, _CARD, Charm.CLOVER)
_LOST = views.PadAward(UNNAMED, _CARD, False, 3, CHEER_FRAMES, players=THREE, winners=(1,))
_ALLOWANCES = (Allowance(8, 1200), Allowance(5, 0), Allowance(7, 400)) * 2


def _hand(dice: int, first: int = 0) -> views.PadRace:
    return replace(_RACE, faces=tuple(CHARMS[(first + die) % 6] for die in range(dice)))


SAMPLES: dict[str, View] = {
    "pad-countdown-throw": views.PadCountdown(WIDEST, _CARD, None, None),
    "pad-countdown-3": views.PadCountdown(UNNAMED, _CARD, Charm.PIG, 3),
    "pad-countdown-side-out": views.PadCountdown(UNNAMED, _CARD, Charm.CAT, 2),
    "pad-race-side-out": replace(_hand(3, 2), lucky=Charm.HORSESHOE),
    "pad-race-unrolled": replace(_RACE, hidden=3),
    "pad-race-tumble": replace(_RACE, hidden=3, tumble=2),
    "pad-race-tumble-18": replace(_RACE, hidden=18, tumble=7),
    "pad-race-1": replace(_hand(1, 1), waiting=17, player=WIDEST),
    "pad-race-2": replace(_hand(2), waiting=1),
    "pad-race-3": _hand(3, 2),
    "pad-race-4": replace(_hand(4, 5), waiting=2),
    **{f"pad-race-{dice}": _hand(dice) for dice in (5, 6, 12, 14, 18)},
    "pad-race-only-waiting": replace(_RACE, waiting=2),
    "pad-race-flight-left": replace(_hand(2, 3), flight=Flight(Button.LEFT, Charm.CAT, 1, 4)),
    "pad-race-flight-depot": replace(_hand(3, 1), flight=Flight(Button.DEPOT, Charm.CLOVER, 1, 4)),
    "pad-race-flight-right": replace(_hand(4), flight=Flight(Button.RIGHT, Charm.HORSESHOE, 3, 4)),
    "pad-race-miss-left": replace(_hand(3, 3), miss=Miss(Button.LEFT, LOCK_STEPS)),
    "pad-race-miss-depot": replace(_hand(5, 1), miss=Miss(Button.DEPOT, 12)),
    "pad-race-miss-18": replace(_hand(18), miss=Miss(Button.RIGHT, 1)),
    "pad-last-rolls-3": replace(_hand(2, 1), last_rolls=3, waiting=2, player=WIDEST),
    "pad-last-rolls-out": replace(_RACE, last_rolls=1),
    "pad-stop-mine": views.PadStop(UNNAMED, UNNAMED),
    "pad-stop-theirs": views.PadStop(UNNAMED, WIDEST),
    "pad-stop-all-out": views.PadStop(UNNAMED, UNNAMED, has_last_rolls=False),
    "pad-stop-out-too": views.PadStop(UNNAMED, ZOE, has_last_rolls=False),
    "pad-stop-one-roll": views.PadStop(UNNAMED, ZOE, last_rolls=1),
    "pad-stop-others-one-roll": views.PadStop(ZOE, ZOE, last_rolls=1),
    "pad-stop-no-rolls": views.PadStop(UNNAMED, ZOE, has_last_rolls=False, last_rolls=0),
    "pad-award-last": replace(_LOST, is_last=True),
    "pad-award-won": replace(_LOST, player=ZOE, won=True, frame=10, goal=8),
    "pad-award-lost": _LOST,
    "pad-award-shared": replace(_LOST, won=True, players=SIX, winners=(1, 2, 3), goal=11),
    "pad-award-long": replace(_LOST, players=SIX, winners=(2, 6), goal=None),
    "pad-award-tied": replace(_LOST, tied=(1, 3)),
    "pad-tie-break": views.PadTieBreak(BOT, (ZOE, UNNAMED._replace(cards_won=2))),
    "pad-countdown-tie-break": views.PadCountdown(ZOE, _CARD, None, None, is_tie_break=True),
    "pad-countdown-slowed": views.PadCountdown(ZOE, _CARD, Charm.PIG, 2, _ALLOWANCES[0]),
    "pad-countdown-helped": views.PadCountdown(UNNAMED, _CARD, Charm.PIG, 2, _ALLOWANCES[1]),
    "tower-throw-tie-break": views.TowerThrow(THREE[:2], 6, 9, is_tie_break=True),
    "tower-throw-levelled": views.TowerThrow(THREE[:2], 6, 9, _ALLOWANCES[:2]),
    "tower-round-levelled": views.TowerRound(SIX, Charm.COIN, 0, 2, allowances=_ALLOWANCES),
    "tower-throw": views.TowerThrow(THREE, 12, 9),
    "tower-round-count": views.TowerRound(THREE, Charm.HAMSA, 0, count=3),
    "tower-round-go": views.TowerRound(THREE, Charm.COIN, 0, count=0),
    "tower-round-race": views.TowerRound(THREE, Charm.PIG, 4),
    "tower-round-full": views.TowerRound(SIX, Charm.CAT, 18),
    "tower-round-stop": views.TowerRound(SIX, Charm.CLOVER, 11, stopper=WIDEST),
    "tower-award": views.TowerAward(THREE, (3,), None),
    "tower-award-all": views.TowerAward(SIX, USUAL_SEATS, 12),
    "pad-award-twelve": replace(_LOST, players=TWELVE, winners=(1, 7, 8, 11, 12), goal=3),
    "pad-award-twelve-tied": replace(_LOST, won=True, players=TWELVE, winners=SEATS, tied=SEATS),
    "pad-tie-break-eleven": views.PadTieBreak(ZOE, TWELVE[1:]),
    "tower-throw-twelve": views.TowerThrow(TWELVE, 169, 9),
    "tower-round-twelve-levelled": views.TowerRound(
        TWELVE, Charm.COIN, 0, 2, None, _ALLOWANCES * 2
    ),
    "tower-round-twelve": views.TowerRound(TWELVE, Charm.CAT, 107),
    "tower-round-twelve-stop": views.TowerRound(TWELVE, Charm.CAT, 40, stopper=TWELVE[-1]),
    "tower-award-twelve": views.TowerAward(TWELVE, SEATS[1:], 18),
    "pad-practice-roll": views.PadPractice(replace(_RACE, hidden=3), Button.ROLL),
    **{f"pad-practice-{b}": views.PadPractice(_hand(3), b) for b in TOP_ROW},
    "pad-practice-again": views.PadPractice(_hand(1, 1), Button.ROLL),
    "pad-practice-done": views.PadPractice(_RACE, None),
    **{f"lesson-{number + 1}": views.Lesson(number) for number in range(views.LESSONS)},
    **{f"lore-{charm}": views.Lore(charm) for charm in CHARMS},
}
