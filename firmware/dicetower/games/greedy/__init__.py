"""Greedy pig: one die fills everyone's pot, until they bank it or a one empties it."""

from dicetower.games.greedy import panels, screens, stage, teaching  # noqa: F401  (two register)
from dicetower.games.greedy.bots import BOTS
from dicetower.games.greedy.play import GreedyPig
from dicetower.games.greedy.saving import progress
from dicetower.kit.drawing.sheets import sprite
from dicetower.kit.game import Feat, Game
from dicetower.kit.seats import SEATS
from dicetower.kit.stage import Sprite
from dicetower.kit.views import Phrase, phrase


def _points(count: int) -> Phrase:
    return phrase("Points: {count}", count=count)


GAME = Game(
    id="greedy",
    name=phrase("Greedy pig"),
    goal=lambda settings: phrase("Most points in 5 rounds"),
    start=GreedyPig,
    most_players=len(SEATS),
    has_secret_presses=True,
    bots=BOTS,
    feats=(
        Feat("best_pot", phrase("Biggest pot"), _points),
        Feat("lost", phrase("Greediest"), lambda count: phrase("Lost: {count}", count=count)),
    ),
    rules=lambda settings: teaching.RULES,
    practice=teaching.practice,
    lessons=teaching.LESSONS,
    art=screens.ART,
    picture=Sprite(screens.ART / "box.png"),
    icon=sprite("box", "icon", screens.ART),
    minutes=3,
    progress=progress,
)
