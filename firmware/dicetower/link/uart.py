"""A Pi's UART, as something that never waits and never raises."""

import logging
import os
import sys

import serial

from dicetower.link.codec import BAUD

CHUNK = 256  # bytes: 22 ms of the line
READS_BETWEEN_TRIES = 250  # about 5 s

# pyserial lets termios.error through, which is no OSError.
PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
if sys.platform != "win32":
    import termios

    PORT_ERRORS += (termios.error,)

logger = logging.getLogger(__name__)


class Uart:
    """pyserial opens and sets up the port. Its own `write` spins when the buffer is full.

    A party needs no link, and the service may start before the device is there. So a port that
    cannot be had is worth one warning, and is tried again.
    """

    def __init__(self, device: str) -> None:
        self._device = device
        self._port: serial.Serial | None = None
        self._reads = 0
        if error := self._open():
            logger.warning("There is no serial link: %s.\nRun `sudo dicetower doctor`.", error)

    def read(self) -> bytes:
        if self._port is None:
            self._reads += 1
            if self._reads % READS_BETWEEN_TRIES == 0:
                self._open()
            return b""
        try:
            return os.read(self._port.fileno(), CHUNK)
        except OSError:
            return b""

    def write(self, data: bytes) -> int:
        try:
            return os.write(self._port.fileno(), data) if self._port else len(data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)  # nobody is there to miss it

    def close(self) -> None:
        if self._port:
            self._port.close()

    def _open(self) -> Exception | None:
        try:
            self._port = serial.Serial(self._device, BAUD, timeout=0)
        except PORT_ERRORS as error:
            return error
        os.set_blocking(self._port.fileno(), False)
        return None
