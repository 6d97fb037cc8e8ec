"""The Pi's 40-pin header, which is the same on every model."""

# Pins 1 to 40. A number is a GPIO.
# fmt: off
PINS: tuple[int | str, ...] = (
    "3V3", "5V",   2, "5V",      3, "GND",   4, 14,       "GND", 15,
    17, 18,        27, "GND",    22, 23,     "3V3", 24,   10, "GND",
    9, 25,         11, 8,        "GND", 7,   0, 1,        5, "GND",
    6, 12,         13, "GND",    19, 16,     26, 20,      "GND", 21,
)
# fmt: on


def pins_of(what: int | str) -> list[int]:
    """Return the numbers of the pins that carry a GPIO or a supply."""
    return [pin for pin, carried in enumerate(PINS, 1) if carried == what]


def pin_of(what: int | str) -> int:
    return pins_of(what)[0]


def name_of(pin: int) -> str:
    carried = PINS[pin - 1]
    return f"GPIO{carried}" if isinstance(carried, int) else carried
