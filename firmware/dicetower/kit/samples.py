"""Players for sample views. They include the widest name and the largest score."""

from dicetower.kit.views import Player

UNNAMED = Player(3, 1)
ZOE = Player(1, 2, name="Zoé")
BOT = Player(5, bot="steady")
WIDEST = Player(6, 15, name="WWWWWWWW")
THREE = (ZOE, UNNAMED, BOT)
SIX = (ZOE, Player(2, 3, name="Jürgen"), UNNAMED, Player(4, 10), BOT, WIDEST)
TWELVE = (
    *SIX,
    Player(7, 4, name="Amélie"),
    Player(8, 0, name="Amir"),
    Player(9, 12, name="Kit"),
    Player(10, 1),
    Player(11, 5, name="MMMMMMMM"),
    Player(12, 2, bot="steady"),
)
