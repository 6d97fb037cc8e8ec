"""Yacht: five dice, three rolls and twelve boxes, with everyone's turn at the same time."""

from dicetower.games.yacht import panels, screens, stage, teaching  # noqa: F401  (two register)
from dicetower.games.yacht.bots import BOTS
from dicetower.games.yacht.play import Yacht, progress
from dicetower.kit.game import Feat, Game
from dicetower.kit.stage import Sprite
from dicetower.kit.views import phrase

GAME = Game(
    id="yacht",
    name=phrase("Yacht"),
    goal=lambda settings: phrase("Most points in 12 boxes"),
    start=Yacht,
    least_players=1,
    most_players=12,
    picture=Sprite(screens.ART / "box.png"),
    icon=screens.art("icon"),
    minutes=4,
    bots=BOTS,
    feats=(
        Feat("best_box", phrase("Best throw"), lambda n: phrase("Points: {count}", count=n)),
        Feat("zeros", phrase("Shipwrecked"), lambda n: phrase("Zeros: {count}", count=n)),
    ),
    rules=lambda settings: teaching.RULES,
    practice=teaching.practice,
    lessons=teaching.LESSONS,
    art=screens.ART,
    progress=progress,
)
