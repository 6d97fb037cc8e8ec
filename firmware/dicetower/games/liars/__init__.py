"""Liar's dice: everyone hides their dice, and bids on what the whole table holds."""

from dicetower.games.liars import saving, screens, stage, teaching  # noqa: F401  (stage registers)
from dicetower.games.liars.bots import BOTS
from dicetower.games.liars.play import LiarsDice
from dicetower.kit.game import Feat, Game
from dicetower.kit.seats import SEATS
from dicetower.kit.views import phrase

GAME = Game(
    id="liars",
    name=phrase("Liar’s dice"),
    goal=lambda settings: phrase("The last with dice wins"),
    start=LiarsDice,
    most_players=len(SEATS),
    private_screens=SEATS,
    bots=BOTS,
    feats=(
        Feat("caught", phrase("Lie detector"), lambda n: phrase("Caught: {count}", count=n)),
        Feat("bluffs", phrase("Best bluffer"), lambda n: phrase("Bluffs: {count}", count=n)),
    ),
    rules=lambda settings: teaching.RULES,
    practice=teaching.practice,
    lessons=teaching.LESSONS,
    art=screens.ART,
    progress=saving.progress,
)
