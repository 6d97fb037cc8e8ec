"""A Pi's UART, as something that never waits and never raises."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import serial

from dicetower.link.codec import BAUD

CHUNK = 256  # bytes: 22 ms of the line

# pyserial lets termios.error through, which is no OSError.
PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
if sys.platform != "win32":
    import termios

    PORT_ERRORS += (termios.error,)

logger = logging.getLogger(__name__)


class Uart:
    """pyserial opens and sets up the port. Its own `write` spins when the buffer is full."""

    def __init__(self, port: serial.Serial) -> None:
        self._descriptor = port.fileno()
        os.set_blocking(self._descriptor, False)

    def read(self) -> bytes:
        try:
            return os.read(self._descriptor, CHUNK)
        except OSError:
            return b""

    def write(self, data: bytes) -> int:
        try:
            return os.write(self._descriptor, data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)  # nobody is there to miss it


@contextmanager
def open_uart(device: str) -> Iterator[Uart | None]:
    """A party needs no link, so a port that cannot be had is only worth a warning."""
    try:
        port = serial.Serial(device, BAUD, timeout=0)
    except PORT_ERRORS as error:
        logger.warning("There is no serial link: %s.\nRun `sudo dicetower doctor`.", error)
        yield None
        return
    with port:
        yield Uart(port)
