"""What mock pins hide: the drivers on gpiozero's own lgpio pins."""

import sys
from contextlib import closing, contextmanager
from importlib import import_module

import pytest

from dicetower.board.board import Board
from dicetower.console.commands import StartTestGame
from dicetower.console.randomness import RandomStreams
from dicetower.games.race import tunes as race_tunes
from dicetower.kit import tunes as sounds
from dicetower.kit.errors import Problem
from dicetower.runtime.start_up import start_up
from dicetower.settings.settings import Settings
from dicetower.settings.settings_file import Loaded
from dicetower.wiring.config import BuzzerConfig, HardwareConfig
from dicetower_host.sim.board.board import SimBoard
from dicetower_host.sim.board.clock import VirtualClock
from tests.board.fake_lgpio import Lgpio
from tests.board.fake_pi import FakePi
from tests.wirings import TWO_PADS, settings_of

PINS = HardwareConfig().pins


@pytest.fixture
def lines(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", lgpio := Lgpio())
    pins = import_module("gpiozero.pins.lgpio")
    monkeypatch.setattr(pins.LGPIOFactory, "_get_revision", lambda self: 0xC03114)
    monkeypatch.setattr(FakePi, "_factory", staticmethod(pins.LGPIOFactory))
    monkeypatch.setattr(FakePi, "lgpio", lgpio)
    yield lgpio.lines
    pins.LGPIOFactory.pins.clear()
    pins.LGPIOFactory._reservations.clear()  # A device that failed to open keeps its pin.
    del sys.modules[pins.__name__]


@contextmanager
def switched_on(root, hub="0.1.0"):
    with (
        FakePi(root).open(HardwareConfig()) as platform,
        closing(Board(platform, HardwareConfig(hub=hub, is_named=True), 4)) as board,
    ):
        yield board


def test_turning_the_matrix_round_leaves_every_pull_as_it_was(lines, tmp_path):
    with switched_on(tmp_path) as board:
        assert board.switches.probe() == (0, 0, 0, 0)
        assert board.switches.read_switches() == 0
        assert {(lines[gpio].claimed, lines[gpio].pull) for gpio in PINS.columns} == {
            ("input", "up")
        }
        rows = [lines[gpio] for gpio in PINS.rows]
        assert {(row.level, row.is_open_drain, row.pull) for row in rows} == {(False, True, "none")}


@pytest.mark.parametrize(("hub", "factor"), [("0.1.0", 4), ("0.2", 2)])
def test_lgpio_takes_every_note_and_has_little_to_do_in_silence(lines, tmp_path, hub, factor):
    tunes = [
        tune
        for name, tune in (vars(sounds) | vars(race_tunes)).items()
        if name.isupper() and type(tune) is tuple and isinstance(tune[0], sounds.Note)
    ]
    assert sounds.WIN in tunes
    with switched_on(tmp_path, hub) as board:
        buzzer, line = board.buzzer, lines[PINS.buzzer]
        for number, tune in enumerate(tunes):
            buzzer.play(tune, now=number * 10)
            for note in sounds.melody(tune):
                buzzer.work(buzzer.next_due)
                assert line.pwm == (note.hertz * factor, 50) if note.hertz else line.pwm[1] == 0
            buzzer.work(buzzer.next_due)
            assert line.pwm == (100, 0)


def test_stopped_in_mid_note_it_leaves_the_buzzer_and_reset_pulled_down(lines, tmp_path):
    with switched_on(tmp_path) as board:
        board.buzzer.play(sounds.WIN, 0)
        board.buzzer.work(0)
    assert {line.direction for line in lines.values()} == {"input"}
    assert (lines[PINS.buzzer].pull, lines[PINS.reset].pull) == ("down", "down")


@pytest.mark.parametrize("gpio", [PINS.buzzer, PINS.rows[1], PINS.reset, PINS.selects[4]])
def test_a_line_taken_after_it_was_found_free_gets_a_cause_and_a_cure(lines, tmp_path, gpio):
    lines[gpio].is_taken = True
    with pytest.raises(Problem, match=r"GPIO busy.*\n.*doctor"), switched_on(tmp_path):
        pass


@contextmanager
def racing(root):
    """Two bots race on lgpio's pins. Yields the firmware, and a function that lets time pass."""
    clock, random = VirtualClock(), RandomStreams.from_seed(1)
    with FakePi(root).open(HardwareConfig()) as pi:
        platform = pi._replace(clock=clock, spi=SimBoard(HardwareConfig(), clock))
        with start_up(
            platform, Loaded(Settings.of({"wiring.kind": "hub"}), []), random
        ) as firmware:
            loop = firmware.loop

            def run_until(done):
                end = clock.now() + 10
                while not done():
                    assert clock.now() < end
                    firmware.recovery.turn()
                    clock.sleep(0.02)

            loop.step(StartTestGame({1: "easy", 2: "easy"}, {}, random))
            run_until(lambda: loop.console.phase == "race")
            yield firmware, run_until


@pytest.mark.parametrize("calls", [0, 1])
@pytest.mark.parametrize(
    "gpio", [PINS.dc, PINS.selects[1], PINS.columns[2], PINS.rows[1], PINS.present, PINS.buzzer]
)
def test_after_a_gpio_error_the_same_race_goes_on(lines, tmp_path, gpio, calls):
    with racing(tmp_path) as (firmware, run_until):
        loop, board = firmware.loop, firmware.board
        scene = loop.console.scene
        lines[gpio].fails_after = calls
        board.buzzer.play(sounds.WIN, board.clock.now())
        run_until(lambda: lines[gpio].fails_after is None)
        later = board.clock.now() + 0.5
        run_until(lambda: board.clock.now() > later)
        assert (loop.console.scene, scene.phase) == (scene, "race")
        assert all(lines[select].level for select in PINS.selects)
        board.switches.read_switches()
        driven = {row for row in (*PINS.rows, PINS.present) if not lines[row].level}
        assert driven == set(PINS.rows)


def test_a_line_that_stays_lost_ends_the_console_with_a_cause_and_a_cure(lines, tmp_path):
    def lose_a_line():
        with racing(tmp_path) as (_, run_until):
            lines[PINS.present].is_taken, lines[PINS.present].fails_after = True, 0
            run_until(lambda: False)

    with pytest.raises(Problem, match=r"GPIO busy.*\n.*doctor"):
        lose_a_line()


@pytest.mark.parametrize("own_tone", [False, True])
def test_an_active_low_buzzer_rests_high_and_is_left_pulled_up(lines, tmp_path, own_tone):
    config = HardwareConfig(is_named=True, buzzer=BuzzerConfig(active_low=True, own_tone=own_tone))
    line = lines[PINS.buzzer]
    with FakePi(tmp_path).open(config) as pi, closing(Board(pi, config, 4)) as board:
        at_rest = (line.level, line.pwm)
        assert at_rest[0] if own_tone else line.pwm[1] == 100
        board.buzzer.play(sounds.GO, 0)
        board.buzzer.work(0)
        assert not line.level if own_tone else line.pwm[1] == 50
        for _ in range(3):
            board.buzzer.work(1)
        assert (line.level, line.pwm) == at_rest
    assert (line.claimed, line.pull) == ("input", "up")


def test_loose_buttons_are_pulled_away_from_their_other_side_and_no_more_is_claimed(
    lines, tmp_path
):
    config = settings_of(TWO_PADS + '[buttons]\nwired_to_3v3 = ["2:left"]').hardware
    pi = FakePi(tmp_path, hardware=config, i2c=[1], spi=False)
    with pi.open(config) as platform, closing(Board(platform, config, 4)):
        pulls = {gpio: line.pull for gpio, line in lines.items() if line.claimed == "input"}
        assert pulls == dict.fromkeys([17, 27, 22, 23, 5, 13, 19, 26], "up") | {6: "down"}
        assert len(lines) == 9


def test_an_empty_header_with_no_settings_is_left_as_inputs(lines, tmp_path):
    config = HardwareConfig()
    with FakePi(tmp_path).open(config) as pi, closing(Board(pi, config, 4)) as board:
        board.buzzer.play(sounds.GO, 0)
        board.buzzer.work(0)
        board.reset_screens()
        assert {line.direction for line in lines.values()} == {"input"}
        assert lines.keys() == {*PINS.columns, *PINS.rows, PINS.present, PINS.start}
