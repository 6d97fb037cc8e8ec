"""Runs on the emulated Pi, where QEMU makes each instruction last 1 ns. Prints counts as JSON."""

import asyncio
import json
import os
import platform
import socket
import time
from contextlib import closing, suppress
from functools import partial
from operator import add

from PIL import Image, ImageChops
from smbus2 import SMBus, i2c_msg

from dicetower.board.board import Board
from dicetower.board.clock import MonotonicClock
from dicetower.board.pi import Pi
from dicetower.kit import tunes
from dicetower.kit.stage.colours import PALETTE
from dicetower.kit.stage.props import ART
from dicetower.kit.stage.things import HEIGHT, WIDTH, Box, Look, Move, Thing
from dicetower.link.uart import Uart
from dicetower.room import protocol
from dicetower.room.sound.mixer import Mixer
from dicetower.room.sound.synthesis import gains
from dicetower.room.tv import looks
from dicetower.room.tv.frame_buffer import RGB565, FrameBuffer, Mode
from dicetower.wiring.config import HardwareConfig
from dicetower_host.benchmarks.zero import calibration
from dicetower_host.benchmarks.zero.meter import Meter
from dicetower_host.benchmarks.zero.scenes import SIZES
from dicetower_host.sim.tv import blank_tv

TIMES = 200


def repeat(action, clock=time.perf_counter_ns):
    action()
    began = clock()
    for _ in range(TIMES):
        action()
    return (clock() - began) // TIMES


def each(action, clock=time.perf_counter_ns):
    """Return the instructions of what a function does, with its share of the kernel's ticks."""
    return repeat(action, clock) - repeat(lambda: None)


def new_meter():
    return Meter(time.perf_counter_ns)


def meters_overheads():
    """Return what the meter adds to a part that is called, and to the one that calls it."""
    meter = new_meter()
    nothing = meter.charged_to("inner", int)
    meter.run("outer", lambda: [nothing() for _ in range(TIMES)])
    plain = repeat(int)  # The firmware would have made a call there too.
    return meter.spent["inner"] / TIMES, meter.spent["outer"] / TIMES - plain


def header_calls(board):
    lgpio, handle = board.platform.chip
    pins, spi = board.config.pins, board.platform.spi

    def write(leader, one, other):
        write = lgpio.group_write
        return each(lambda: (write(handle, leader, one), write(handle, leader, other))) // 2

    def sound():
        buzzer.frequency, buzzer.state = 440, 0.5

    buzzer, short = board.platform.factory.pin(pins.buzzer), each(lambda: spi.writebytes2(b"abc"))
    return {
        "group read": each(lambda: lgpio.group_read(handle, pins.columns[0])),
        "rows write": write(pins.rows[0], 0b11110, 0b11101),
        "selects write": write(pins.selects[0], 0b1111110, 0b1111111),
        "line write": write(pins.dc, 0, 1),
        "spi write": short,
        "spi byte": (each(lambda: spi.writebytes2(bytes(128))) - short) // 125,
        "pwm": each(sound) // 2,
    }


def other_calls():
    ours, theirs = socket.socketpair()
    ours.setblocking(False)
    theirs.setblocking(False)

    def read(end=ours):
        try:
            return end.recv(4096)
        except BlockingIOError:
            return b""

    def write_i2c():
        with suppress(OSError):
            bus.i2c_rdwr(i2c_msg.write(0x3C, bytes(32)))

    async def event_loop():
        asyncio.get_running_loop().add_reader(ours, read)  # Without one, it would not poll.
        began = time.perf_counter_ns()
        for _ in range(TIMES):
            await asyncio.sleep(0)
        return (time.perf_counter_ns() - began) // TIMES

    bus, clock = SMBus(), MonotonicClock()
    bus.fd = os.open(os.devnull, os.O_RDWR)
    return {
        "socket read": each(read),
        "socket write": each(lambda: (ours.send(bytes(1400)), theirs.recv(4096))),
        "uart read": each(Uart("/dev/ttyAMA0").read),
        "sleep": each(lambda: clock.sleep(0.001), time.thread_time_ns),
        "spin": each(lambda: clock.sleep(1e-9)),
        "event loop": asyncio.run(event_loop()),
        "i2c write": each(write_i2c),
    }


def open_tv():
    return FrameBuffer(os.open("/dev/fb0", os.O_RDWR), Mode(1920, 1080, 2, 1920 * 2, RGB565))


def slopes(action_on):
    """Return the instructions for each pixel and each row, given an action on a box of any size."""
    small, wide, tall = (each(action_on(*size)) for size in ((16, 8), (208, 8), (16, 64)))
    pixel = (wide - small) / (192 * 8)
    return pixel, max((tall - small) / 56 - 16 * pixel, 0)


def pillow_prices():
    palette = Image.new("P", (1, 1))
    palette.putpalette(PALETTE)

    def actions(*size):
        grey, other, colour = Image.new("L", size), Image.new("L", size), Image.new("RGBA", size)
        mask, plain, table = Image.new("1", size, 1), colour.convert("RGB"), bytes(256)
        data, corners, dot = grey.tobytes(), (0, 0, *size), Image.new("L", (4, 4))
        return {
            "new": lambda: Image.new("L", size, 1),
            "frombytes": lambda: Image.frombytes("L", size, data),
            "translate": lambda: data.translate(table),
            "difference": lambda: ImageChops.difference(grey, other),
            "convert": lambda: colour.convert("RGB"),
            "copy": grey.copy,
            "crop": lambda: grey.crop(corners),
            "getbbox": grey.getbbox,
            "getchannel": lambda: colour.getchannel("A"),
            "paste": lambda: grey.paste(1, corners, mask),
            "point": lambda: grey.point(range(256)),
            "quantize": lambda: plain.quantize(palette=palette, dither=Image.Dither.NONE),
            "resize": lambda: dot.resize(size, Image.Resampling.NEAREST),
            "tobytes": grey.tobytes,
            "transpose": lambda: grey.transpose(Image.Transpose.TRANSPOSE),
            "pasted pixel": lambda: grey.im.paste(other.im, corners),
            "masked pixel": lambda: grey.im.paste(other.im, corners, mask.im),
        }

    small, large = actions(16, 16), actions(80, 48)
    pixels = 80 * 48 - 16 * 16
    prices = {name: (each(large[name]) - each(small[name])) / pixels for name in small}
    prices["pasted pixel"], prices["row"] = slopes(lambda *size: actions(*size)["pasted pixel"])
    sheet = str(max(ART.glob("*.png"), key=os.path.getsize))
    (width, height), began = looks._loaded(sheet).size, time.perf_counter_ns()
    looks._loaded(sheet)
    prices["loaded pixel"] = (time.perf_counter_ns() - began) / (width * height)
    return {f"tv: {name}": price for name, price in prices.items()}


def painting_prices():
    """A 4K frame buffer does not fit in this one's memory, so a file in RAM stands in."""
    prices, picture = {}, Image.new("L", (WIDTH, HEIGHT))
    for width, height in SIZES.values():
        with closing(open_tv() if height == 1080 else blank_tv(width, height)) as tv:
            pixel, row = slopes(lambda *size: partial(tv.paint, picture, Box(8, 8, *size)))
        prices |= {f"tv pixels: pixel at {height}": pixel, f"tv pixels: row at {height}": row}
    return prices


def message_prices():
    """The thing is a dear one: a sprite that moves. The console decodes it too, as a check."""
    look = Look("sprite", "/opt/site/dicetower/games/race/stage/art/die.png", 7, frames=4)
    things = (Thing(look, 320, 180, Move(123456, 250, 40, -20, 12.5), 123456, frame_ms=50),) * 21
    reader, few, many = (
        protocol.room_reader(),
        *(protocol.StagePiece(things[:n]) for n in (1, 21)),
    )

    def both_ways(message):
        line = protocol.encode(message)
        return each(lambda: protocol.encode(message)), each(
            lambda: (reader.feed(line), reader.next())
        )

    encode, decode = ((b - a) / 20 for a, b in zip(both_ways(few), both_ways(many), strict=True))
    return {"stage: thing": encode + decode, "room: thing": decode}


def mixing_price():
    (mixer := Mixer()).play(tunes.COUNT)
    while mixer.is_making:
        mixer.make_a_little()
    sound, both = mixer._sounds.popitem()[1], gains(9, 7)
    spent = each(lambda: list(map(add, sound.blocks, [block * both for block in sound.blocks])))
    return {"sound: block": spent / len(sound.blocks)}


def main():
    config = HardwareConfig(settle_microseconds=0, is_named=True)
    with Pi().open(config) as pi, closing(Board(pi, config, 4)) as board:
        calls = header_calls(board)
        checks = calibration.count_drivers(board, time.perf_counter_ns)
    calls |= other_calls()
    # QEMU's board has no I2C screen. The kernel's side is taken to be twice that of an SPI write.
    calls["i2c write"] += 2 * calls["spi write"]
    overheads = meters_overheads()
    units = pillow_prices() | painting_prices() | message_prices() | mixing_price()
    counts = {
        "units": {name: round(max(price, 0), 2) for name, price in units.items()},
        "guest": f"Linux {platform.release()}, Python {platform.python_version()}",
        "calls": calls,
        "prices": calibration.count(calibration.FOR_PRICES, new_meter, overheads, open_tv),
        "checks": checks | calibration.count(calibration.FOR_CHECKS, new_meter, overheads, open_tv),
    }
    print(json.dumps(counts))


if __name__ == "__main__":
    main()
