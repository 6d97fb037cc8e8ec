"""The sign at the far side of the table, which says what is going on."""

from dicetower.games.race.pace import GO_MS
from dicetower.games.race.stage.place import is_one_card_short
from dicetower.kit.stage import BODY, HEADLINE, HUGE, TITLE, Box, Colour, Move, Stage, props
from dicetower.kit.views import Player


def round_(
    stage: Stage, box: Box, number: int | None, goal: int | None, is_levelled: bool = False
) -> None:
    """A tie-break has no number."""
    _ = stage.wording
    if number is None:
        _say(stage, box, _("Tie-break"), _("First out wins"))
        return
    aim = _("First to {cards} cards", cards=goal) if goal else _("Most cards wins")
    note = _("Levelled") if is_levelled else _("One card wins") if goal == 1 else aim
    _say(stage, box, _("Round {number}", number=number), note)


def count(stage: Stage, box: Box, first_at: int, each_ms: int) -> None:
    """Three, two, one, Go."""
    props.board(stage, box, during=(first_at, go_at := first_at + 3 * each_ms))
    for step, number in enumerate("321"):
        begins = first_at + step * each_ms
        drop, during = Move(begins, 160, dy=-14), (begins, begins + each_ms)
        stage.write(number, *box.centre, size=HUGE, colour=Colour.GOLD, move=drop, during=during)
    _, (x, y) = stage.wording, box.centre
    words, during = _("Go!"), (go_at, go_at + GO_MS)
    inside = props.board(stage, box, Colour.GREEN - 1, during=during)
    sizes = (HUGE._replace(scale=3), TITLE)
    size = next((size for size in sizes if size.width_of(words) <= inside.width), HEADLINE)
    stage.write(words, x, y - 2, size=size, move=Move(go_at, 240, arc=8), during=during)


def held_count(stage: Stage, box: Box, number: int) -> None:
    """The count after a pause, while the game's clock still stands."""
    stage.write(str(number), *props.board(stage, box).centre, size=HUGE, colour=Colour.GOLD)


def racing(
    stage: Stage,
    box: Box,
    number: int | None,
    goal: int | None,
    players: tuple[Player, ...],
) -> None:
    """Show the faces of any who are one card from winning."""
    _, (x, y) = stage.wording, box.centre
    if number and (close := [player for player in players if is_one_card_short(player, goal)]):
        _say(stage, box, "", _("One card to go!"))
        pitch = min(26, (box.width - 34) // max(len(close) - 1, 1))
        for n, player in enumerate(close):
            props.avatar(stage, player, x + (2 * n + 1 - len(close)) * pitch // 2, y - 19, size=20)
    else:
        round_(stage, box, number, goal)


def last_rolls(stage: Stage, box: Box) -> None:
    _ = stage.wording
    _say(stage, box, _("Last rolls"), _("Only to the depot"))


def award(stage: Stage, box: Box, number: int, is_tied: bool) -> None:
    _ = stage.wording
    _say(
        stage,
        box,
        _("Round {number}", number=number),
        _("Tie-break next") if is_tied else _("Card won!"),
    )


def _say(stage: Stage, box: Box, heading: str, note: str) -> None:
    inside = props.board(stage, box)
    x, y = inside.centre
    size = HEADLINE if HEADLINE.width_of(heading) <= inside.width else BODY
    y = inside.y + 12 if note else y
    stage.write(heading, x, y, size=size, colour=Colour.GOLD + 1, width=inside.width)
    stage.paragraph(note, Box(inside.x, inside.y + 23, inside.width, 40))
