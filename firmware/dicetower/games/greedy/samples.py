"""A sample of each of the game's views, with the extremes."""

from dicetower.games.greedy import teaching, views
from dicetower.games.greedy.views import State, Table
from dicetower.kit.samples import BOT, SIX, THREE, TWELVE, WIDEST, ZOE
from dicetower.kit.views import View

_TABLE, _HUGE, _ONE = Table(2, 5, 14), Table(5, 6, 188, seconds_left=5), Table(2, 1, 23)
_RICH = tuple(player._replace(cards_won=20 * player.seat + 8) for player in SIX)
_CHOOSING = ((1, State.CHOSEN), (3, State.CHOOSING), (5, State.BANKED))
_SHOWN = tuple((p.seat, State.STAYED if p.seat % 2 else State.BANKED) for p in SIX)
_LOST = ((1, State.LOST), (3, State.LOST), (5, State.BANKED))
_CROWD = tuple(player._replace(cards_won=12 * player.cards_won) for player in TWELVE)
_AWAITED = tuple((p.seat, State.CHOOSING if p.seat in (8, 10) else State.CHOSEN) for p in TWELVE)

SAMPLES: dict[str, View] = {
    "greedy-round": views.NewRound(2, THREE, 0),
    "greedy-last-round": views.NewRound(5, _RICH, 1),
    "greedy-round-twelve": views.NewRound(4, _CROWD, 0),
    "greedy-tower-twelve": views.TowerPig(_TABLE, _CROWD, _AWAITED),
    "greedy-tower": views.TowerPig(_TABLE, THREE, _CHOOSING),
    "greedy-tower-six": views.TowerPig(_HUGE._replace(tumble=1), _RICH, _SHOWN),
    "greedy-tower-lost": views.TowerPig(_ONE, THREE, _LOST),
    "greedy-pad-first-roll": views.PadPig(Table(1, 0, 0, tumble=2), ZOE, State.STAYED, 0, 2),
    "greedy-pad-choosing": views.PadPig(_TABLE, ZOE, State.CHOOSING, 17, 2),
    "greedy-pad-chosen": views.PadPig(_HUGE, _RICH[-1], State.CHOSEN, 17, 2),
    "greedy-pad-bot": views.PadPig(_TABLE, BOT, State.CHOOSING, 17, 2),
    "greedy-pad-stayed": views.PadPig(_TABLE, WIDEST, State.STAYED, 17, 2),
    "greedy-pad-banked": views.PadPig(_TABLE, _RICH[-1], State.BANKED, 188, 2, 14, 4),
    "greedy-pad-lost": views.PadPig(_ONE, ZOE, State.LOST, 17, 2),
    **{f"greedy-lesson-{page}": lesson for page, lesson in enumerate(teaching.LESSONS)},
    **{f"greedy-practice-{n}": views.Practice(n) for n in range(len(teaching.PRACTICE_BUTTONS))},
}
