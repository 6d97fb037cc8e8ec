"""Liar's dice: everyone hides their dice, and bids on what the whole table holds."""

from dicetower.games.liars import saving, screens, stage, teaching  # noqa: F401  (stage registers)
from dicetower.games.liars.bots import BOTS
from dicetower.games.liars.play import LiarsDice
from dicetower.kit.drawing.sheets import sprite
from dicetower.kit.game import Feat, Game
from dicetower.kit.seats import SEATS
from dicetower.kit.stage import Sprite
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
    picture=Sprite(screens.ART / "box.png"),
    icon=sprite("box", "icon", screens.ART),
    # This is fitted to the medians of steady bots. Seven or more have fewer dice each.
    minutes=lambda settings, players: 1.9 * (players - 1) if players <= 6 else 0.6 * players,
    progress=saving.progress,
)
