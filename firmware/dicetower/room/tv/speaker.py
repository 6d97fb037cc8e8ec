"""Plays tunes on the TV, through `aplay`.

A TV mutes itself when a stream stops, and can take a second to come back. So there is one stream
for as long as the picture is lit, with silence between the tunes.
"""

import asyncio
import fcntl
import logging
import os
import subprocess
from collections.abc import Callable

from dicetower.room.sound.mixer import CHUNK_BYTES, Mixer
from dicetower.room.sound.synthesis import RATE

BUFFER_MICROSECONDS = 80_000
LOOK_SECONDS = 1.0
RETRY_SECONDS = 5.0

logger = logging.getLogger(__name__)


async def serve(mixer: Mixer, device: Callable[[], str | None]) -> None:
    """Run until cancelled. `device` returns ALSA's name for where to play, or None for nowhere."""
    complaint, loop = "", asyncio.get_running_loop()
    while True:
        retry_at = loop.time() + RETRY_SECONDS
        try:
            if name := device():
                await _stream(mixer, name, lambda: device() == name)
        except OSError as error:
            if str(error) != complaint:
                logger.warning("The TV has no sound: %s", complaint := str(error))
            # Bookworm's aplay can abort after an underrun. One that had been playing restarts now.
            await asyncio.sleep(retry_at - loop.time())
        else:
            await asyncio.sleep(LOOK_SECONDS)


async def _stream(mixer: Mixer, name: str, is_wanted: Callable[[], bool]) -> None:
    command = ["aplay", "-q", "-D", name, "-t", "raw", "-f", "S16_LE", "-c", "2", "-r", str(RATE)]
    command += ["-B", str(BUFFER_MICROSECONDS)]
    loop, pipe = asyncio.get_running_loop(), subprocess.PIPE
    with subprocess.Popen(command, bufsize=0, stdin=pipe, stderr=pipe) as player:
        assert player.stdin and player.stderr
        descriptor = player.stdin.fileno()

        def feed() -> None:
            try:
                os.write(descriptor, mixer.read())
            except BlockingIOError:
                pass
            except OSError:
                loop.remove_writer(descriptor)

        try:
            fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, CHUNK_BYTES)  # the smallest pipe
            os.set_blocking(descriptor, False)
            os.set_blocking(player.stderr.fileno(), False)
            mixer.hush()  # Any tune that waits is stale.
            loop.add_writer(descriptor, feed)
            errors = b""  # It may complain some time before it ends.
            while is_wanted():
                await asyncio.sleep(LOOK_SECONDS)
                has_ended, errors = player.poll() is not None, player.stderr.read() or errors
                if has_ended:
                    raise OSError(errors.decode(errors="replace").strip() or "aplay has ended.")
        finally:
            loop.remove_writer(descriptor)
            player.kill()
