"""The pieces that several screens share."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

from dicetower.kit.drawing.canvas import ACROSS, Canvas, Span
from dicetower.kit.drawing.font import LARGE, line
from dicetower.kit.drawing.picture import WIDTH, Sprite
from dicetower.kit.drawing.shapes import slab
from dicetower.kit.drawing.sheets import sprite
from dicetower.kit.names import abbreviations
from dicetower.kit.seats import Seat
from dicetower.kit.views import CHEER_FRAMES, Player

__all__ = [
    "BESIDE_ICON", "BESIDE_PICTURE", "OVER_BUTTONS", "RULE_Y", "button_labels", "cards_won",
    "choices", "large_if_it_fits", "mark", "name_among", "name_them", "player_name",
    "players_strip", "rule", "seat_name", "short_name", "sparkle", "strip_column", "trophy",
    "with_names",
]  # fmt: skip

RULE_Y = 46  # the line between a screen's stage and the strip along its bottom
BESIDE_PICTURE: Span = (46, WIDTH)
BESIDE_ICON: Span = (42, WIDTH)  # a little wider, for a picture of 40 pixels or less
OVER_BUTTONS: tuple[Span, ...] = ((0, 42), (43, 85), (86, 128))

_COLUMNS = 6  # A narrower one would not hold two letters of a name.
_SPARKS = ((1, 2), (36, 0), (18, 1), (14, 36), (1, 35), (35, 35))


def mark(name: str) -> Sprite:
    return sprite("marks", name)


def seat_name(canvas: Canvas, seat: Seat) -> str:
    return canvas.gettext("Seat {seat}").format(seat=seat)


def player_name(canvas: Canvas, player: Player) -> str:
    if player.bot:
        return f"🤖 {player.name or player.seat}"
    return player.name or seat_name(canvas, player.seat)


def short_name(player: Player, width: int) -> str:
    """Return as much of a name as fits, or the seat's number if that is under two letters."""
    return name_among(player, (), width)


def name_among(player: Player, players: Iterable[Player], width: int) -> str:
    """Return a `short_name` that cannot be taken for that of any other of the players."""
    others = tuple(other.name for other in players if other.name != player.name)
    return _shortened(player.name, others, width) or f"{'🤖' if player.bot else '♟'}{player.seat}"


@lru_cache(maxsize=128)
def _shortened(name: str, others: tuple[str, ...], width: int) -> str:
    return next((form for form in abbreviations(name, others) if line(form).width <= width), "")


def with_names(canvas: Canvas, words: str, players: Sequence[Player], span: Span = ACROSS) -> str:
    """Put players in the place of `{names}`, as fully as they fit on one line.

    If there are too many even for their seats' numbers, the first are named and the rest counted.
    """
    return _with_names(canvas, words, players, players, span)


def _with_names(
    canvas: Canvas, words: str, players: Sequence[Player], among: Sequence[Player], span: Span
) -> str:
    ways = (
        ", ".join(player_name(canvas, player) for player in players),
        *(", ".join(name_among(player, among, width) for player in players) for width in (30, 18)),
        " ".join(short_name(player, 0) for player in players),
        "♟" + ",".join(str(player.seat) for player in players),
    )
    for names in chain(ways, _counting_the_rest(players, among)):
        if line(text := words.format(names=names)).width <= span[1] - span[0]:
            break
    return text


def _counting_the_rest(players: Sequence[Player], among: Sequence[Player]) -> Iterator[str]:
    for width in (30, 18):
        for named in range(min(len(players) - 1, 3), 0, -1):
            names = ", ".join(name_among(player, among, width) for player in players[:named])
            yield f"{names} +{len(players) - named}"


def cards_won(player: Player, width: int = WIDTH) -> str:
    """Return a player's points, with a star if there is room for one."""
    starred = f"★{player.cards_won}"
    return starred if width == WIDTH or line(starred).width <= width else str(player.cards_won)


def rule(canvas: Canvas, y: int = RULE_Y) -> None:
    canvas.draw(slab(WIDTH, 1), 0, y)


def button_labels(canvas: Canvas, left: str, depot: str, right: str) -> None:
    """Write along the bottom what each of the three buttons does."""
    for label, span in zip((left, depot, right), OVER_BUTTONS, strict=True):
        canvas.write(label, 55, span)


def choices(canvas: Canvas, start: str, roll: str) -> None:
    """Say what the tower's `start` does, and under it, next to the button, what `roll` does."""
    rule(canvas, 42)
    canvas.write(start, 45)
    canvas.write(roll, 55)


def strip_column(column: int, columns: int) -> Span:
    """Return the part of the screen's width that a player has in `players_strip`."""
    return WIDTH * column // columns, WIDTH * (column + 1) // columns


def players_strip(
    canvas: Canvas,
    players: Sequence[Player],
    cards: bool = True,
    figures: Sequence[str] = (),
    focus: Collection[Seat] = (),
) -> dict[Seat, Span]:
    """Show the players along the bottom, with their points or other `figures`.

    Of more than six it shows five and counts the rest: those whose seats are in `focus`, and then
    those with most points. Names with no figures (`cards=False`) all fit, in two rows.
    Return the part of the screen's width that each one who is shown has.
    """
    rule(canvas, RULE_Y - 1)  # a row higher, to clear the accent on a capital
    if not cards and len(players) > _COLUMNS:
        half = -(-len(players) // 2)
        upper = _row_of_names(canvas, players[:half], players, half, 48)
        return upper | _row_of_names(canvas, players[half:], players, half, 56)
    shown, columns = players, min(len(players), _COLUMNS)
    if len(players) > _COLUMNS:
        first = sorted(players, key=lambda p: (p.seat not in focus, -p.cards_won))[: _COLUMNS - 1]
        shown = [player for player in players if player in first]
        canvas.write(f"+{len(players) - len(shown)}", 52, strip_column(len(shown), columns))
    spans = _row_of_names(canvas, shown, players, columns, 48 if cards else 52)
    if cards:
        if not figures:
            figures = [cards_won(player) for player in players]
            if any(line(each).width > WIDTH // columns - 2 for each in figures):
                figures = [str(player.cards_won) for player in players]
        for player, figure in zip(players, figures, strict=False):
            if player.seat in spans:
                canvas.write(figure, 57, spans[player.seat])
    return spans


def _row_of_names(
    canvas: Canvas, players: Sequence[Player], among: Sequence[Player], columns: int, y: int
) -> dict[Seat, Span]:
    spans = {}
    for column, player in enumerate(players):
        spans[player.seat] = left, right = strip_column(column, columns)
        name = player_name(canvas, player)
        if line(name).width > right - left - 4 or (columns > 3 and not player.name):
            name = name_among(player, among, right - left - 3)
        canvas.write(name, y, (left, right))
    return spans


def name_them(canvas: Canvas, players: Sequence[Player], top: int = 20, rows: int = 2) -> None:
    """Name them beside a picture, as large as they fit."""
    names = [player_name(canvas, player) for player in players]
    if len(names) == 1 and line(names[0], LARGE).width <= WIDTH - BESIDE_PICTURE[0]:
        canvas.headline(names[0], top, BESIDE_PICTURE)
        return
    in_a_row = max(-(-len(players) // rows), 1)
    for row, first in enumerate(range(0, len(players), in_a_row)):
        these = players[first : first + in_a_row]
        words = _with_names(canvas, "{names}", these, players, BESIDE_PICTURE)
        canvas.write(words, top + 3 - 5 * (rows - 1) + row * 11, BESIDE_PICTURE)


def sparkle(canvas: Canvas, frame: int) -> None:
    """Twinkle round a prize at the top left, and come to rest when the cheer is over."""
    step = min(frame, CHEER_FRAMES) // 5
    for index, (x, y) in enumerate(_SPARKS):
        canvas.draw(mark(f"spark-{(step + index) % 3}"), x, y)


def large_if_it_fits(canvas: Canvas, text: str, y: int, span: Span = ACROSS) -> None:
    if line(text, LARGE).width > span[1] - span[0]:
        canvas.write(text, y + 3, span)
    else:
        canvas.headline(text, y, span)


def trophy(canvas: Canvas, frame: int) -> None:
    canvas.draw(mark("cup"), 5, 7)
    sparkle(canvas, frame)
