"""The boxed game: charms, cards, a round, a game, house rules, and the events that they give.

No time, no I/O, and no import of ours but the kit's seats, buttons and events. The names in
`__all__` are public. `SEATS` has the box's six, but any of the seats 1 to 12 may play.

A button, a charm or a length may be given by its name, and a card as a pair of charms. A move that
cannot be made raises `IllegalMove`, and any other bad argument raises `ValueError`.
"""

from dicetower.kit.seats import USUAL_SEATS as SEATS
from dicetower.kit.seats import Button, Seat
from dicetower.rules import events
from dicetower.rules.chance import Chance, RandomChance
from dicetower.rules.charms import CARDS, Card, Charm
from dicetower.rules.game import Game
from dicetower.rules.house import HouseRules
from dicetower.rules.position import Length, Position
from dicetower.rules.round import Hand, IllegalMove, Round

__all__ = [
    "CARDS",
    "SEATS",
    "Button",
    "Card",
    "Chance",
    "Charm",
    "Game",
    "Hand",
    "HouseRules",
    "IllegalMove",
    "Length",
    "Position",
    "RandomChance",
    "Round",
    "Seat",
    "events",
]
