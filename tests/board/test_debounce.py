from dicetower.board.debounce import Debouncer


def readings(debouncer, *scans):
    return [debouncer.update(raw, now) for now, raw in scans]


def test_a_press_needs_two_scans_far_enough_apart():
    assert readings(Debouncer(5, 80), (0, 1), (4, 1), (5, 1)) == [0, 0, 1]


def test_one_scan_is_never_enough_however_late_the_next():
    assert readings(Debouncer(5, 80), (0, 1), (900, 0), (1800, 1), (2700, 0)) == [0] * 4


def test_a_release_needs_an_unbroken_quiet():
    scans = [(0, 0), (70, 1), (75, 0), (154, 0), (155, 0)]
    assert readings(Debouncer(5, 80, closed=1), *scans) == [1, 1, 1, 1, 0]


def test_a_chattering_switch_delays_no_other():
    scans = [(0, 0b101), (2, 0b100), (4, 0b111), (5, 0b110), (9, 0b110)]
    assert readings(Debouncer(5, 80), *scans) == [0, 0, 0, 0b100, 0b110]


def test_it_says_when_a_change_could_be_confirmed():
    debouncer = Debouncer(5, 80, closed=0b10)
    assert debouncer.next_due is None
    debouncer.update(0b01, 10)
    assert debouncer.next_due == 15
    debouncer.update(0b01, 15)
    assert debouncer.next_due == 90
    debouncer.update(0b11, 16)
    assert debouncer.next_due is None


def test_a_release_in_doubt_is_no_press_in_doubt():
    debouncer = Debouncer(5, 80, closed=0b010)
    debouncer.update(0b000, 0)
    assert debouncer.press_due is None
    debouncer.update(0b001, 77)
    debouncer.update(0b101, 79)
    assert (debouncer.next_due, debouncer.press_due) == (80, 82)


def test_a_press_is_dated_from_the_first_scan_that_saw_it_and_a_release_is_not_dated():
    debouncer = Debouncer(5, 80)
    assert debouncer.steady_since == 0
    assert readings(debouncer, (7, 1), (8, 0), (10, 1), (19, 1), (30, 0), (110, 0))[-3:] == [
        1,
        1,
        0,
    ]
    assert debouncer.steady_since == 10
