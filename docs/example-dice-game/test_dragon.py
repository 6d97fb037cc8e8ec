from dragon import GAME

from dicetower_host.testing import check_game


def test_the_console_can_play_it():
    check_game(GAME)
