"""Seven screens, each sent only what has changed."""

from collections.abc import Sequence
from itertools import cycle, product

from dicetower.board.bus import Bus, Write
from dicetower.board.controllers import PAGES, WIDTH, Module, controller

BLANK = bytes(WIDTH * PAGES)
HEAL_SECONDS = 0.12  # 63 steps, so that every byte is rewritten within 7.6 s

_CONTRASTS = {1: 8, 2: 48, 3: 112, 4: 207, 5: 255}
_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def changes(module: Module, old: bytes, new: bytes) -> list[Write]:
    """Return the writes that turn one frame into another: the changed span of each page."""
    difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
    writes = []
    for page in range(PAGES):
        start = page * WIDTH
        if to_last := difference[start : start + WIDTH].rstrip(b"\0"):
            end = len(to_last)
            first = end - len(to_last.lstrip(b"\0"))
            writes.append((module.address(page, first, end - 1), new[start + first : start + end]))
    return writes


class Displays:
    def __init__(self, bus: Bus, modules: Sequence[Module], brightness: int) -> None:
        self._bus = bus
        self._modules = modules
        self._frames = [BLANK] * len(modules)  # as they lie in RAM
        self._brightness = brightness
        self._healing = cycle(product(range(len(modules)), [None, *range(PAGES)]))
        self.reset()

    def reset(self) -> None:
        """Reset all the screens, and put their pictures back before they light up."""
        self._bus.reset()
        for screen, module in enumerate(self._modules):
            chip = controller(module.controller)
            pages = [self._page(screen, page) for page in range(PAGES)]
            self._bus.send(screen, [(chip.set_up, b""), *pages, (self._light(screen), b"")])

    def show(self, screen: int, frame: bytes) -> None:
        module = self._modules[screen]
        if module.rotation:
            frame = frame[::-1].translate(_BITS_REVERSED)
        if writes := changes(module, self._frames[screen], frame):
            self._frames[screen] = frame
            self._bus.send(screen, writes)

    def set_brightness(self, brightness: int) -> None:
        if brightness != self._brightness:
            self._brightness = brightness
            for screen in range(len(self._modules)):
                self._bus.send(screen, [(self._light(screen), b"")])

    def heal(self) -> None:
        """Rewrite a little of one screen. The bus cannot be read, so damage is never seen."""
        screen, page = next(self._healing)
        if page is None:
            chip = controller(self._modules[screen].controller)
            self._bus.send(screen, [(chip.set_up + self._light(screen), b"")])
        else:
            self._bus.send(screen, [self._page(screen, page)])

    def close(self) -> None:
        try:
            for screen, module in enumerate(self._modules):
                self._bus.send(screen, [(controller(module.controller).hide, b"")])
        finally:
            self._bus.close()

    def _page(self, screen: int, page: int) -> Write:
        data = self._frames[screen][page * WIDTH : (page + 1) * WIDTH]
        return self._modules[screen].address(page, 0, WIDTH - 1), data

    def _light(self, screen: int) -> bytes:
        chip = controller(self._modules[screen].controller)
        return chip.contrast(_CONTRASTS[self._brightness]) + chip.show
