"""A view as words and actions, for a phone, the laptop's hints, a screen reader and the link.

    @describes(PadScore)
    def score(_: Wording, view: PadScore) -> Panel:
        return Panel(_("{points} points", points=view.points), roll=Label(_("Roll again")))

A panel is optional. Without one, a phone shows the view's frame, and reads out the words on it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from dicetower.kit.drawing.canvas import ACROSS, Canvas, Span
from dicetower.kit.drawing.font import SMALL, Font
from dicetower.kit.drawing.language import translator
from dicetower.kit.seats import Button
from dicetower.kit.tidy_help import tidy_help
from dicetower.kit.views import Phrase, Player, View

__all__ = ["Choice", "Die", "Label", "Panel", "Row", "Wording", "describes"]

# Unicode's isolates go round each name, so that a page can keep a browser from translating it.
NAME_BEGINS, NAME_ENDS = "\u2068", "\u2069"


@tidy_help
class Die(NamedTuple):
    """One die.

    Attributes:
        face: "1" to "6", or a charm such as "pig". It is empty while the die tumbles or is hidden.
        is_tumbling: The phone animates it.
        is_held: It is kept back from the next roll.
        is_marked: The game points it out, as one that counts for a bid.
    """

    face: str = ""
    is_tumbling: bool = False
    is_held: bool = False
    is_marked: bool = False


@tidy_help
class Label(NamedTuple):
    """What a button does now.

    Attributes:
        words: What it does, in a word or two.
        detail: A smaller second line, such as the name of the neighbour who gets the dice.
        face: A die's face to show beside the words.
        is_next: This is the button that the player is expected to press.
        is_waiting: A press does nothing just now, as in a tumble, but the label is there to learn.
    """

    words: str
    detail: str = ""
    face: str = ""
    is_next: bool = False
    is_waiting: bool = False


@tidy_help
class Choice(NamedTuple):
    """Something to tap. The game never sees the tap, but only `presses`, all in one step.

    Attributes:
        words: With `group`, they identify it. So a tap on a choice that has gone does nothing.
        presses: The buttons that make this choice, from the view as it is now.
        group: A heading over this choice and those beside it that have the same.
        detail: A smaller second line, such as a setting's value.
        picture: A small PNG to show beside the words, in base 64.
        warning: A third line, which stands out.
        is_locked: It is only there to be seen, and has no `presses`.
        face: A die's face to show beside the words.
        is_current: It is the one that is chosen now.
        die: It is shown as this die alone, to be tapped. Its words are only for a screen reader.
            The choices that follow a row of dice are set out in columns, as on a score card.
    """

    words: str
    presses: tuple[Button, ...]
    group: str = ""
    detail: str = ""
    face: str = ""
    is_current: bool = False
    picture: str = ""
    warning: str = ""
    is_locked: bool = False
    die: Die | None = None


@tidy_help
class Row(NamedTuple):
    """A line of a table, such as a player and their points.

    Attributes:
        words: On the left, such as a name.
        figure: Text on the right, such as the points.
        dice: A tuple of `Die`.
        is_marked: It stands out, as the reader's own row does.
    """

    words: str
    figure: str = ""
    dice: tuple[Die, ...] = ()
    is_marked: bool = False


@tidy_help
class Panel(NamedTuple):
    """What is going on, and what can be done about it. A button with no label does nothing.

    Attributes:
        heading: What is going on, in a few words.
        sentences: A tuple of texts under the heading.
        dice: A tuple of `Die`.
        rows: A tuple of `Row`.
        choices: A tuple of `Choice`.
        left: That button's `Label`, or None.
        depot: The same, for the middle button.
        right: The same, for the right one.
        roll: The same, for the big one.
        start: The console sets this.
        is_your_turn: The game waits for this player, so their phone vibrates as it becomes true.
        spoken: What a screen reader says when it changes, in place of the heading and sentences.
        shows_frame: The words are not enough, so the view's picture is shown too.
    """

    heading: str
    sentences: tuple[str, ...] = ()
    dice: tuple[Die, ...] = ()
    rows: tuple[Row, ...] = ()
    choices: tuple[Choice, ...] = ()
    left: Label | None = None
    depot: Label | None = None
    right: Label | None = None
    roll: Label | None = None
    start: Label | None = None
    is_your_turn: bool = False
    spoken: str = ""
    shows_frame: bool = False

    def label(self, button: Button) -> Label | None:
        label: Label | None = getattr(self, button.value)
        return label


class Wording:
    """Translates a message and fills it in. A value may be a player, players or a `Phrase`.

    Attributes:
        language: "en", "fr" or "de".
    """

    def __init__(self, language: str) -> None:
        self.language, self._gettext = language, translator(language)

    def __call__(self, message: str, **values: Any) -> str:
        text = self._gettext(message)
        return text.format(**{k: self.text(v) for k, v in values.items()}) if values else text

    def text(self, value: str | int | Phrase | Player | Sequence[Player]) -> str:
        _ = self
        match value:
            case str() | int():
                return str(value)
            case Phrase(message, values):
                return self(message, **dict(values))
            case Player(seat, _points, bot, name):
                if name:
                    return self.name(name)
                return _("Bot {seat}", seat=seat) if bot else _("Seat {seat}", seat=seat)
            case _:
                return ", ".join(map(self.text, value))

    def name(self, name: str) -> str:
        """Mark text that a guest typed."""
        return NAME_BEGINS + name + NAME_ENDS

    def panel(self, view: View) -> Panel:
        describe = _DESCRIPTIONS.get(type(view), _read_the_frame)
        return describe(self, view)


V = TypeVar("V", bound=View)
Description = Callable[[Wording, V], Panel]
_DESCRIPTIONS: dict[type[View], Description[Any]] = {}


def describes(kind: type[V]) -> Callable[[Description[V]], Description[V]]:
    """Register the function below as the one that gives the panel of this kind of view."""

    def register(description: Description[V]) -> Description[V]:
        _DESCRIPTIONS[kind] = description
        return description

    return register


def has_panel(view: View) -> bool:
    return type(view) in _DESCRIPTIONS


def plain_text(panel: Panel) -> str:
    """Return a panel's words, with a line for each part."""
    labels = ((name, getattr(panel, name)) for name in ("left", "depot", "right", "roll", "start"))
    lines = (
        panel.heading,
        *panel.sentences,
        _faces(panel.dice),
        *(_joined(row.words, row.figure, _faces(row.dice)) for row in panel.rows),
        *(
            _joined(
                choice.words, choice.detail, choice.warning, choice.die.face if choice.die else ""
            )
            for choice in panel.choices
        ),
        *(f"{name}: {_joined(label.words, label.detail)}" for name, label in labels if label),
    )
    return unmarked("\n".join(filter(None, lines)))


def unmarked(text: str) -> str:
    """Take away the marks round names, which only a page needs."""
    return text.replace(NAME_BEGINS, "").replace(NAME_ENDS, "")


def _faces(dice: Sequence[Die]) -> str:
    return " ".join(die.face or "?" for die in dice)


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


class _ReadingCanvas(Canvas):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.lines: list[str] = []

    def write(self, text: str, y: int, span: Span = ACROSS, font: Font = SMALL) -> None:
        self.lines.append(text)

    def paragraph(self, text: str, y: int, lines: int, span: Span = ACROSS) -> None:
        self.lines.append(text)


def _read_the_frame(_: Wording, view: View) -> Panel:
    canvas = _ReadingCanvas(_.language)
    canvas.show(view)
    return frame_panel(_, tuple(filter(None, canvas.lines)))


def frame_panel(_: Wording, words: tuple[str, ...] = ()) -> Panel:
    """Return the panel of a view that has none of its own."""
    return Panel(
        "",
        words,
        left=Label(_("Left")),
        depot=Label(_("Depot")),
        right=Label(_("Right")),
        roll=Label(_("Roll")),
        shows_frame=True,
    )
