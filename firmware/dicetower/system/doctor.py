"""The checks on a Pi. Each says what it found, or gives the cause and the cure."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from dicetower.board.pi import Pi
from dicetower.errors import Problem
from dicetower.store.settings_file import Loaded
from dicetower.system import cmdline_txt, config_txt
from dicetower.system.card import ENABLED, PROGRAM, UNIT, Card, read

INSTALL = "Run `sudo dicetower install`, and reboot."

Result = str | list[Problem]


class Finding(NamedTuple):
    check: str
    result: Result


class Doctor:
    def __init__(self, pi: Pi, root: Path, loaded: Loaded) -> None:
        self._pi = pi
        self._root = root
        self._loaded = loaded

    def examine(self) -> Iterator[Finding]:
        """A check that could only repeat an earlier failure is left out."""
        yield (model := _try("model", self._pi.model))
        if isinstance(model.result, str):
            yield (libraries := _try("libraries", self._libraries))
            if isinstance(libraries.result, str):
                yield (chip := _try("GPIO chip", self._chip))
                if isinstance(chip.result, str):
                    yield _try("pins", self._pins)
            yield _try("SPI", self._spi)
            yield _try("serial port", self._serial_port)
            yield _try("serial login", self._serial_login)
            yield _try("boot settings", self._boot_settings)
            yield _try("service", self._service)
            yield _try("power", self._power)
        yield Finding("settings", [each.problem for each in self._loaded.mistakes] or "no mistakes")

    def _libraries(self) -> Result:
        self._pi.check_libraries()
        return "lgpio, spidev and gpiozero"

    def _chip(self) -> Result:
        chip = self._pi.chip()
        return f"gpiochip{chip.number}, {chip.label}"

    def _pins(self) -> Result:
        pins = self._loaded.settings.build.pins
        if self._pi.our_service_holds_pins(pins):
            return "held by the dicetower service, which is running"
        self._pi.check_pins(pins)
        return "all free"

    def _spi(self) -> Result:
        self._pi.check_spi()
        return "/dev/spidev0.0"

    def _serial_port(self) -> Result:
        port = self._pi.serial_port()
        there = (self._root / port.lstrip("/")).exists()
        return port if there else [Problem(f"There is no {port}: the UART is off.", INSTALL)]

    def _serial_login(self) -> Result:
        card = Card.at(self._root)
        for name, cure in (
            ("boot/firmware/cmdline.txt", INSTALL),
            ("proc/cmdline", "Run `sudo reboot`: cmdline.txt is already right."),
        ):
            path = self._root / name
            if path.exists() and (found := cmdline_txt.serial_consoles(read(path))):
                return [Problem(f"{found[0]} in /{name} puts a login on the serial link.", cure)]
        return card.serial_logins() or "off"

    def _boot_settings(self) -> Result:
        path = self._root / "boot/firmware/config.txt"
        text = read(path)
        problems = [
            Problem(f"{path}, line {number}: `{line}` is in the console's way.", INSTALL)
            for number, line in config_txt.conflicts(text)
        ]
        if not problems and config_txt.install(text) != text:
            problems.append(Problem(f"{path} lacks the console's SPI and UART lines.", INSTALL))
        return problems + Card.at(self._root).included_conflicts() or "SPI and UART on"

    def _service(self) -> Result:
        if not (self._root / PROGRAM).exists():
            return [Problem(f"There is no /{PROGRAM}.", "Run `sudo ./install.sh` in the project.")]
        if (self._root / UNIT).is_symlink():
            return [Problem("The service is masked.", "Run `sudo systemctl unmask dicetower`.")]
        if not ((self._root / UNIT).exists() and (self._root / ENABLED).is_symlink()):
            return [Problem("The console does not start at power-on.", INSTALL)]
        return "starts at power-on"

    def _power(self) -> Result:
        supply = self._pi.supply()
        if supply is None:
            return "this Pi does not report under-voltage"
        if not (supply.low_now or supply.low_since_boot):
            return "no under-voltage"
        when = "now" if supply.low_now else "since it started"
        cure = "Use the official power supply for this model, or a shorter, thicker cable."
        return [Problem(f"The Pi reports under-voltage {when}.", cure)]


def _try(name: str, check: Callable[[], Result]) -> Finding:
    try:
        return Finding(name, check())
    except Problem as problem:
        return Finding(name, [problem])
    except OSError as error:
        return Finding(name, [Problem(f"{error}.", "Run `sudo dicetower doctor`.")])
