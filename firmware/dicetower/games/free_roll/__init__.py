"""Free roll: a dice tower for any other game. Each pad has dice of its own."""

from dicetower.games.free_roll import panels, screens, stage  # noqa: F401  (they register)
from dicetower.games.free_roll.play import FreeRoll
from dicetower.kit.game import Game
from dicetower.kit.seats import SEATS
from dicetower.kit.views import phrase

GAME = Game(
    id="free_roll",
    name=phrase("Free roll"),
    goal=lambda settings: phrase("Dice for any game"),
    start=FreeRoll,
    most_players=len(SEATS),
    is_open=True,
    rules=lambda settings: (
        phrase("Each pad has up to six dice of its own, for any game. Nothing is scored."),
        phrase("Hold a die to keep it when you roll again. Changing their kind clears them all."),
    ),
)
