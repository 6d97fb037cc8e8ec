"""A serial port through pyserial, with one kind of error however it fails."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import serial

from dicetower.kit.errors import Problem
from dicetower.link.codec import BAUD
from dicetower.link.uart import PORT_ERRORS

WRITE_SECONDS = 2

# pyserial raises the last two for a URL with bad options.
_FAILURES: tuple[type[Exception], ...] = (*PORT_ERRORS, KeyError, re.error)


class LinkError(Problem):
    """The link has failed. The cause may be the cable or the adapter, and not the console."""


class Port(Protocol):
    """The host's end of a serial line."""

    def read(self) -> bytes:
        """Return what has arrived, without waiting."""

    def write(self, data: bytes) -> None: ...

    def close(self) -> None: ...


class SerialPort:
    """A pyserial port that opens when it is first used, and again after each failure."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._port: serial.Serial | None = None

    def read(self) -> bytes:
        with self._opened() as port:
            return port.read(4096)

    def write(self, data: bytes) -> None:
        with self._opened() as port, suppress(serial.SerialTimeoutException):
            port.write(data)  # After a timeout, the client sends the request again.

    def close(self) -> None:
        port, self._port = self._port, None
        if port:
            with suppress(*PORT_ERRORS):
                port.close()

    @contextmanager
    def _opened(self) -> Iterator[serial.Serial]:
        was_open = self._port is not None
        try:
            if self._port is None:
                write_timeout = None if self._url.startswith("rfc2217:") else WRITE_SECONDS
                self._port = serial.serial_for_url(
                    self._url, BAUD, timeout=0, write_timeout=write_timeout, exclusive=True
                )
            yield self._port
        except _FAILURES as error:
            self.close()
            if was_open:
                cure = "Check the adapter and its USB cable."
                raise LinkError(f"{self._url} has dropped out.", cure) from error
            raise LinkError(f"Cannot open {self._url}: {error}.", _cure(error)) from error


def _cure(error: Exception) -> str:
    if "Permission denied" in str(error):
        return "Join the port's group, as in `sudo usermod -aG dialout $USER`, and log in again."
    if "lock" in str(error) or "PermissionError" in str(error):  # Windows, in any language
        return "Close the other program that has it."
    return likely_ports()


def likely_ports() -> str:
    from serial.tools.list_ports import comports  # It loads system libraries that no run needs.

    adapters = [f"{port.device} ({port.description})" for port in sorted(comports()) if port.vid]
    if adapters:
        return f"Give --port one of these: {', '.join(adapters)}."
    return "No USB serial adapter was found. Plug one in and give --port, or use --sim."
