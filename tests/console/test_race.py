import pytest

from dicetower.console.views import PadPaused, PadWatching
from dicetower.games.race import tunes as race_tunes
from dicetower.games.race.views import PadStop
from dicetower.kit import tunes
from dicetower.kit.seats import TOWER
from dicetower.rules.events import Awarded, Missed, Placed, Rolled, Stopped
from tests.evening import CAT, CLOVER, COIN, HAMSA, PIG, Evening
from tests.golden import assert_golden


def test_a_passed_die_joins_the_neighbours_next_roll(table):
    table.start(seats=[1, 2, 4], lucky=PIG, cards={2: (CAT, COIN)})
    table.roll(2, faces=[CAT, HAMSA, CLOVER])
    table.tap(2, "left")
    assert table.sees(2).flight.charm is CAT
    assert table.sees(4).waiting == 1
    assert_golden(table.frame(4), "flow/one-die-waiting")
    table.roll(4, faces=[COIN] * 4)
    assert (table.sees(4).faces, table.sees(4).waiting) == ((COIN,) * 4, 0)
    assert table.sees(3) == PadWatching(3)


def test_the_lucky_charm_is_hidden_until_the_yellow_die_lands(table):
    table.tap(1, "roll")
    table.tap_start()
    assert table.sees(1).lucky is None
    table.wait_for("countdown")
    counts = []
    while table.phase == "countdown":
        counts.append(table.sees(TOWER).count)
        table.tap(1, "left")
    assert list(dict.fromkeys(counts))[:4] == [None, 3, 2, 1]
    assert len(table.events(Missed)) <= 1  # only a press that ran into the race itself


def test_faces_are_drawn_at_the_press_and_shown_after_the_tumble(table):
    table.start()
    table.dice.faces.append([PIG, PIG, CAT])
    table.tap(1, "roll", "depot", "roll", "right")
    assert table.events(Rolled) == [Rolled(1, (PIG, PIG, CAT))]
    assert (table.sees(1).faces, table.sees(1).hidden) == ((), 3)
    table.run(0.17)
    assert table.sees(1).faces == (PIG, PIG, CAT)
    assert table.events(Missed | Placed) == []


@pytest.mark.parametrize("lock", [1.5, 0.5])
def test_a_miss_locks_that_pad_alone(lock):
    table = Evening({"game.miss_lock_seconds": lock})
    table.start()
    table.roll(1, [PIG, HAMSA, HAMSA])
    table.tap(1, "left")
    assert table.sees(1).miss.button == "left"
    table.tap(2, "roll")
    table.run(lock - 0.2)
    table.tap(1, "depot")
    assert [event.seat for event in table.events(Rolled | Placed)] == [1, 2]
    table.run(0.05)
    table.tap(1, "depot")
    assert (table.sees(1).miss, table.sees(TOWER).depot) == (None, 1)


def test_at_stop_a_roll_in_the_air_lands_locks_end_and_lucky_dice_go(table):
    table.start(seats=[1, 2, 3])
    table.roll(1, [PIG] * 3)
    table.roll(3, [PIG, HAMSA, HAMSA])
    table.tap(3, "left")
    table.dice.faces.append([PIG, PIG, CAT])
    table.tap(2, "roll")
    table.tap(1, "depot")
    assert table.events(Stopped) == [Stopped(1)]
    assert isinstance(table.sees(2), PadStop)
    assert table.sees(TOWER).depot == 4
    table.wait_for("last_rolls")
    assert table.sees(TOWER).depot == 6
    assert (table.sees(2).faces, table.sees(2).last_rolls) == ((CAT,), 3)
    assert table.sees(3).miss is None


def test_last_rolls_have_no_misses_and_can_win_a_card(table):
    table.start()
    table.stop(1)
    table.wait_for("last_rolls")
    table.roll(2, [PIG, CAT, COIN])
    table.tap(2, "left", "depot")
    assert (table.sees(2).faces, table.events(Missed)) == ((CAT, COIN), [])
    table.roll(2, [PIG, PIG])
    table.wait_for("award")
    assert table.events(Awarded) == [Awarded((1, 2))]
    assert (table.sees(2).won, table.sees(2).player.cards_won) == (True, 1)


def test_an_idle_seat_is_rolled_for_after_five_seconds_and_then_at_once(table):
    table.start()
    table.stop(1)
    table.dice.faces.extend([[HAMSA] * 3] * 3)
    table.wait_for("last_rolls")
    table.run(4.9)
    assert table.sees(2).last_rolls == 3
    table.wait_for("award")
    times = [ms for ms, event in table.story if isinstance(event, Rolled) and event.seat == 2]
    assert [(later - times[0]) // 100 for later in times] == [0, 8, 16]
    assert not table.sees(2).won


def test_a_pause_hides_the_dice_stops_the_lock_and_ends_in_a_countdown(table):
    table.start()
    table.roll(1, [PIG, HAMSA, HAMSA])
    table.tap(1, "left")
    table.tap_start()
    assert isinstance(table.sees(1), PadPaused)
    table.tap(2, "roll")
    table.run(30)
    table.tap_start()
    assert table.sees(1).count == 3
    table.tap(2, "roll")
    table.wait_for("race")
    assert table.sees(1).miss.lock_left > 18
    assert len(table.events(Rolled)) == 1


def heard(table, act):
    tones = []
    turn = table.turn
    table.turn = lambda: (turn(), tones.append(round(table.board.written_tone)))
    act()
    return [
        tone for before, tone in zip([0, *tones], tones, strict=False) if tone not in (before, 0)
    ]


def test_each_moment_has_its_tune_on_the_buzzer(table):
    def a_game():
        table.start()
        table.run(1)
        table.tap(2, "left")
        table.play_out()
        table.run(3)

    played = " ".join(map(str, heard(table, a_game)))
    for name in ("JOIN", "THROW", "COUNT", "GO", "MISS", "STOP", "LAST_ROLLS", "AWARD", "WIN"):
        notes = tunes.melody((vars(tunes) | vars(race_tunes))[name])
        assert " ".join(str(note.hertz) for note in notes if note.hertz) in played, name
    assert table.board.tone == 0


def test_a_roll_clatters_on_the_buzzer_but_never_over_a_miss(table):
    knocks = [note.hertz for note in tunes.melody(tunes.CLATTER) if note.hertz]
    table.start()
    table.run(1)
    assert heard(table, lambda: table.roll(1, [PIG, HAMSA, HAMSA])) == knocks

    def miss_between_rolls():
        for seat, button in ((2, "roll"), (1, "left"), (3, "roll")):
            table.tap(seat, button)
        table.run(1)

    assert heard(table, miss_between_rolls) == [knocks[0], tunes.MISS[-1].hertz]


def test_with_sound_off_the_buzzer_is_silent():
    table = Evening({"console.sound": False})
    assert heard(table, table.start) == []
    assert heard(table, lambda: table.roll(1, [PIG, HAMSA, HAMSA])) == []
