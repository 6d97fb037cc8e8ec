"""A stage that can be drawn on, and the list of who stages which game or view."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from dicetower.kit.drawing.font import LARGE, SMALL, Font, line, wrap
from dicetower.kit.panels import Wording, unmarked
from dicetower.kit.seats import Seat
from dicetower.kit.stage.colours import OUTLINE, Colour
from dicetower.kit.stage.things import SAFE, Box, Look, Move, Part, Thing
from dicetower.kit.tidy_help import tidy_help
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player

During = tuple[int, int]  # from when a thing is there, and until when
ALWAYS: During = (0, NEVER)
LINE_PITCH = 20  # of `BODY`

P = ParamSpec("P")
T = TypeVar("T")


@tidy_help
class Size(NamedTuple):
    """A font, enlarged. The smallest capitals are 14 pixels high, to be read from a sofa.

    Attributes:
        font: `font.SMALL` or `font.LARGE`.
        scale: How many times it is enlarged.
    """

    font: Font
    scale: int

    def width_of(self, text: str) -> int:
        return line(_plain(text), self.font).width * self.scale


BODY, HEADLINE, TITLE, HUGE = Size(SMALL, 2), Size(LARGE, 1), Size(LARGE, 2), Size(LARGE, 4)


@tidy_help
class Sprite(NamedTuple):
    """A PNG file, which may have several frames of one size side by side.

    Attributes:
        path: Such as `Path(__file__).with_name("dragon.png")`.
        frames: How many pictures lie side by side in it.
    """

    path: str | Path
    frames: int = 1


class Stage:
    """640 by 360 pixels. Each thing is placed by its middle, and covers those drawn before it.

    Every drawing method takes a `move`, and `during`: the times between which the thing is there.

    Attributes:
        wording: Translates a message, as for a panel.
        ms: The time now. For a game it is the played time, as `Play.step` has it.
        began: When the scene, or this kind of view, was first shown.
        players: Who is at each seat.
        on_tv: The seats that have no other screen, and whose own view anyone may see.
        count: 3, 2 or 1 in the countdown after a pause.
    """

    def __init__(
        self,
        language: str = "en",
        ms: int = 0,
        began: int = 0,
        players: Mapping[Seat, Player] | None = None,
        on_tv: Collection[Seat] = (),
        count: int | None = None,
    ) -> None:
        self.wording = Wording(language)
        self.ms, self.began, self.count = ms, began, count
        self.players, self.on_tv = players or {}, on_tv
        self._overflows: list[str] = []
        self._parts: list[Part | Callable[[], tuple[Part, list[str]]]] = []
        self._loose: list[Thing] = []

    @property
    def parts(self) -> list[Part]:
        return list(self.each_part())

    @property
    def overflows(self) -> list[str]:
        """The texts that were cut off. A game should not stop for one, but a test should."""
        drawn = [part() for part in self._parts if callable(part)]
        return self._overflows + [text for _, texts in drawn for text in texts]

    def each_part(self) -> Iterator[Part]:
        """A part is drawn only when it is asked for, so that the console can scan between them."""
        for part in self._parts:
            yield part()[0] if callable(part) else part
        if self._loose:
            yield tuple(self._loose)

    def show(self, subject: object) -> None:
        """Draw a play or a view, with the function that `stages` it."""
        _STAGINGS[type(subject)](self, subject)

    def part(
        self, draw: Callable[Concatenate[Stage, P], object], *values: P.args, **named: P.kwargs
    ) -> None:
        """Call `draw(stage, *values)`, or use what it drew when it last had the same values.

        This keeps a busy game quick. The values must be hashable, and `draw` gets a stage that
        knows nothing but the language.
        """
        if self._loose:
            self._parts.append(tuple(self._loose))
            self._loose = []
        self._parts.append(partial(_drawn, draw, self.wording.language, values, (*named.items(),)))

    def draw(
        self,
        sprite: Sprite,
        x: float,
        y: float,
        *,
        frame: int = 0,
        frame_ms: int = 0,
        scale: int = 1,
        tint: int = Colour.PAPER,
        is_mirrored: bool = False,
        move: Move | None = None,
        during: During = ALWAYS,
    ) -> None:
        """Draw one frame of a sprite or, with `frame_ms`, each in turn."""
        path, frames = sprite
        look = Look("sprite", str(path), tint, None, scale, 0, 0, 0, frames, is_mirrored)
        self._loose.append(Thing(look, round(x), round(y), move, *during, frame, frame_ms))

    def write(
        self,
        text: str,
        x: float,
        y: float,
        *,
        size: Size = BODY,
        colour: int = Colour.PAPER + 1,
        edge: int | None = OUTLINE,
        align: Literal["left", "centre", "right"] = "centre",
        width: int = SAFE.width,
        move: Move | None = None,
        during: During = ALWAYS,
    ) -> None:
        """Write one line, with the middle of its capitals at y. Past `width`, it is cut off."""
        text = _plain(text)
        if size.width_of(text) > width:
            self._overflows.append(text)
            while text and size.width_of(text) > width:
                text = text[:-1]
        if not text:
            return
        if align != "centre":
            half = size.width_of(text) // 2
            x += half if align == "left" else -half
        look = Look("text" if size.font is SMALL else "headline", text, colour, edge, size.scale)
        self._loose.append(Thing(look, round(x), round(y), move, *during))

    def paragraph(
        self,
        text: str,
        box: Box,
        *,
        colour: int = Colour.PAPER + 1,
        edge: int | None = OUTLINE,
        move: Move | None = None,
        during: During = ALWAYS,
    ) -> None:
        """Wrap text into the middle of a box, at 20 pixels a line."""
        lines = wrap(_plain(text), box.width // BODY.scale)
        if len(lines) > (most := max(box.height // LINE_PITCH, 1)):
            self._overflows.append(text)
            lines = lines[:most]
        x, y = box.centre
        y -= (len(lines) - 1) * LINE_PITCH // 2
        for words in lines:
            self.write(
                words, x, y, colour=colour, edge=edge, width=box.width, move=move, during=during
            )
            y += LINE_PITCH

    def box(
        self,
        box: Box,
        colour: int,
        *,
        edge: int | None = None,
        radius: int = 0,
        move: Move | None = None,
        during: During = ALWAYS,
    ) -> None:
        look = Look("box", "", colour, edge, 1, box.width, box.height, radius)
        self._loose.append(Thing(look, *box.centre, move, *during))

    def oval(
        self,
        box: Box,
        colour: int,
        *,
        edge: int | None = None,
        move: Move | None = None,
        during: During = ALWAYS,
    ) -> None:
        look = Look("oval", "", colour, edge, 1, box.width, box.height)
        self._loose.append(Thing(look, *box.centre, move, *during))

    def screen(
        self, number: int, x: int, y: int, *, scale: int = 2, colour: int = Colour.PAPER + 1
    ) -> None:
        """Show the tower's screen or a pad's, live. A private one is covered."""
        self._loose.append(Thing(Look("screen", str(number), colour, None, scale), x, y))

    def code(self, box: Box) -> None:
        """Show the phones' QR code, as large as fits. The console does this, and not a game."""
        look = Look("code", width=box.width, height=box.height)
        self._loose.append(Thing(look, *box.centre))


Staging = Callable[[Stage, T], None]
_STAGINGS: dict[type, Staging[Any]] = {}


def stages(kind: type[T]) -> Callable[[Staging[T]], Staging[T]]:
    """Register the function below as the one that puts a `Play`, or a lesson's view, on the TV.

    It is called after each press and at each `next_due`, and never for a mere frame.
    """

    def register(staging: Staging[T]) -> Staging[T]:
        _STAGINGS[kind] = staging
        return staging

    return register


def has_stage(subject: object) -> bool:
    return type(subject) in _STAGINGS


@lru_cache(maxsize=128)
def _drawn(
    draw: Callable[..., object], language: str, values: tuple[Any, ...], named: tuple[Any, ...]
) -> tuple[Part, list[str]]:
    stage = Stage(language)
    draw(stage, *values, **dict(named))
    return sum(stage.parts, ()), stage.overflows


def _plain(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{text!r} is no text. Use `str`, or `stage.wording.text` for a phrase.")
    return unmarked(text)
