"""Chromium cannot emulate a gamepad, so these stand in for `navigator.getGamepads`."""

import pytest
from playwright.sync_api import expect

from dicetower.kit.seats import Button
from dicetower.room.screens import PadLesson
from dicetower.screens import draw
from tests.browser.site import button, wait_for

BOTTOM, RIGHT, LEFT, TOP, SELECT, START = 0, 1, 2, 3, 8, 9

CONNECT = """(index, more) => {
    window.gamepads ??= [null, null, null, null];
    navigator.getGamepads = () => gamepads;
    const buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: at === more.waking }));
    const usual = { id: "Pad", mapping: "standard", connected: true, axes: [] };
    gamepads[index] = { ...usual, index, buttons, ...more };
    dispatchEvent(new Event("gamepadconnected"));
}"""
POLLED = "() => dispatchEvent(new Event('gamepadconnected'))"
# Its D-pad is axes 0 and 1. A trigger rests at -1, and a hat beyond 1.
SNES = {"id": "usb gamepad (Vendor: 0810 Product: e501)", "mapping": "", "axes": [0, 0, -1, 1.29]}


@pytest.fixture(autouse=True)
def awake_at_once(monkeypatch):
    monkeypatch.setattr("dicetower.room.gamepads.gamepad.WAKING_SECONDS", 0)


def connect(page, index, **more):
    page.evaluate(f"more => ({CONNECT})({index}, more)", more)


def move(page, index, number, pressed):
    page.evaluate(f"gamepads[{index}].buttons[{number}].pressed = {int(pressed)} > 0")
    page.evaluate(POLLED)


def tap(page, index, *numbers):
    for number in numbers:
        move(page, index, number, True)
        move(page, index, number, False)


def push(page, axis, *values):
    for value in values:
        page.wait_for_timeout(30)  # The page spaces out its reports of axes.
        page.evaluate(f"gamepads[0].axes[{axis}] = {value}")
        page.evaluate(POLLED)


def expect_devices(page, *devices):
    expect(page.locator(".pad .device")).to_have_text([*devices, *[""] * (6 - len(devices))])


def reload(page):
    page.reload()
    expect(page.locator("#hint span")).not_to_be_empty()


def is_asked_for(players, wanted):
    return wait_for(lambda: players.live.state.glass[1].frame == draw(PadLesson(wanted), "en"))


def view_at(players, seat):
    return type(players.call(lambda: players.live.table.console.view(seat))).__name__


def test_a_standard_gamepad_takes_a_free_seat_when_pressed_and_needs_no_lesson(page, players):
    players.wait(3000)
    players.tap(1, "roll")
    connect(page, 0)
    connect(page, 1)
    assert wait_for(lambda: len(players.snapshot().pads) == 2 and players.snapshot().seated)
    tap(page, 1, BOTTOM)
    expect_devices(page, "", "gamepad 2")
    players.page_seats(2)
    for number, view in [(LEFT, "PadName"), (BOTTOM, "PadLobby"), (TOP, "PadMenu")]:
        tap(page, 1, number)
        assert wait_for(lambda view=view: view_at(players, 2).startswith(view))
    tap(page, 1, BOTTOM, SELECT)
    expect_devices(page, "", "", "gamepad 2")
    tap(page, 1, START)
    players.page_shows("throw")
    assert players.snapshot().seated == {1: "player", 3: "player"}


@pytest.mark.slow
def test_after_a_reload_each_has_its_own_seat_and_the_waking_press_does_nothing(page, players):
    players.wait(3000)
    for index, name in enumerate(["Red", "Blue"]):
        connect(page, index, id=name)
        tap(page, index, BOTTOM)
    expect_devices(page, "gamepad 1", "gamepad 2")
    reload(page)
    connect(page, 0, id="Blue", waking=BOTTOM)
    connect(page, 1, id="Red", waking=BOTTOM)
    expect_devices(page, "gamepad 2", "gamepad 1")
    move(page, 0, BOTTOM, False)
    tap(page, 0, START)
    players.page_shows("throw")
    assert players.snapshot().seated == {1: "player", 2: "player"}

    reload(page)
    expect_devices(page, "gamepad away", "gamepad away")
    players.page_shows("paused")
    connect(page, 0, id="Red", waking=BOTTOM)
    connect(page, 1, id="Blue")
    expect_devices(page, "gamepad 1", "gamepad 2")
    expect(page.locator("body.running")).to_be_visible()


@pytest.mark.slow
def test_an_unknown_gamepad_is_taught_on_its_pads_screen_and_can_be_taught_again(page, players):
    players.wait(3000)
    connect(page, 0, **SNES)
    tap(page, 0, 0)
    assert is_asked_for(players, Button.ROLL)
    tap(page, 0, 2)
    push(page, 0, -1, 0)
    push(page, 2, 0, 1, -1)
    assert is_asked_for(players, Button.RIGHT)
    push(page, 3, -0.43, 1.29)
    assert is_asked_for(players, None)
    tap(page, 0, 2)
    players.page_seats(1)
    push(page, 2, 1, -1)
    assert wait_for(lambda: view_at(players, 1) == "PadMenu")
    button(page, "Phones and gamepads").click()
    button(page, "Teach again").click()
    assert is_asked_for(players, Button.ROLL)


@pytest.mark.slow
def test_a_lesson_that_the_browser_has_stored_still_holds(page, players):
    layouts = {SNES["id"]: {"a3=2": "roll", "a0-": "left", "b2": "depot", "a2+": "right"}}
    page.evaluate("it => localStorage.setItem('dicetower.layouts', JSON.stringify(it))", layouts)
    players.wait(3000)
    connect(page, 0, **SNES)
    push(page, 3, -0.43, 1.29)
    players.page_seats(1)
    tap(page, 0, 2)
    assert wait_for(lambda: view_at(players, 1) == "PadMenu")
