import pytest

from dicetower.console.views import GameBox, Shelf, TowerLobby
from dicetower.kit.panels import Wording, plain_text
from dicetower.kit.views import Player, phrase
from dicetower.screens import boxes


@pytest.mark.parametrize(("least", "has_bot"), [(1, False), (2, True)])
def test_a_lone_player_is_promised_a_bot_only_if_the_game_needs_one(least, has_bot):
    shelf = Shelf((GameBox(phrase("Game"), phrase("Win"), (least, 12)),))
    _, view = Wording("en"), TowerLobby(players=(Player(1),), shelf=shelf)
    assert ("bot" in plain_text(_.panel(view))) == has_bot
    assert ("bot" in boxes.advice(_, view)) == has_bot
