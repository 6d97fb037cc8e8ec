"""The lobby and its shelf, on the pads and the tower."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from dicetower.console import views
from dicetower.kit.panels import Choice, Label, Panel, Row, Wording, describes
from dicetower.kit.seats import Button
from dicetower.kit.views import Player
from dicetower.screens import boxes
from dicetower.screens.panels.table import join_label

# A panel crosses to the room as one line of at most 48 kB, so later boxes go without a picture.
MOST_PICTURE_BYTES = 20_000


@describes(views.PadLobby)
def pad_lobby(_: Wording, view: views.PadLobby) -> Panel:
    player, shelf = view.player, view.shelf
    roll: Label | None = join_label(_, view.name)
    if player and not player.bot:
        heading, roll = _("You’re in!"), Label(_("Leave")) if view.may_leave else None
        if view.may_confirm:
            roll = Label(_("That’s me"), _.text(player))
    else:
        heading = _("A bot has this seat") if player else _("Take your seat")
    if not shelf:
        return Panel(heading, (_("Game over") + ".",), roll=roll)
    title = ": ".join(_.text(each) for each in (shelf.chosen.title, shelf.variant) if each)
    sentences = [f"{title}. {_goal(_, shelf.chosen)}"]
    if view.handicap:
        sentences.append(_("Your dice are slower: handicap {steps}.", steps=view.handicap))
    words = {
        views.Item.PRACTICE: (_("Practice"), _("on your own")),
        views.Item.LESSON: (_("Lesson"), _("for everyone")),
    }
    lessons = (
        Choice(words[item][0], _from_the_menu(place), _("New here?"), words[item][1])
        for item, place in view.lessons
    )
    return Panel(
        heading,
        tuple(sentences),
        rows=_line_up(_, view.players, player),
        choices=(*lessons, *_shelf(_.language, shelf, view.may_choose)),
        left=Label(_("Names")) if view.has_shortcuts else None,
        depot=Label(_("Menu"), _("Bots, settings, guests") if view.may_choose else ""),
        right=Label(_("Next game")) if view.may_choose else None,
        roll=roll,
    )


@describes(views.TowerLobby)
def tower_lobby(_: Wording, view: views.TowerLobby) -> Panel:
    box, variant = view.shelf.chosen, view.shelf.variant
    if box.obstacle:
        advice = _("Or the host can choose another game.")
    elif not view.players:
        advice = _("Roll on a free pad joins the next game.")
    elif boxes.adds_a_bot(view):
        advice = _("Start begins a game with a bot.")
    else:
        advice = _("Start begins the game.")
    goal = f"{_.text(variant)}. {_goal(_, box)}" if variant else _goal(_, box)
    return Panel(_.text(box.title), (goal, advice), rows=_line_up(_, view.players))


def _from_the_menu(place: int) -> tuple[Button, ...]:
    return Button.DEPOT, *[Button.RIGHT] * place, Button.DEPOT


def _line_up(_: Wording, players: Sequence[Player], you: Player | None = None) -> tuple[Row, ...]:
    return tuple(Row(_.text(each), is_marked=each == you) for each in players)


def _goal(_: Wording, box: views.GameBox) -> str:
    return " ".join(f"{_.text(each)}." for each in box.obstacle or (box.goal,))


@lru_cache(maxsize=8)
def _shelf(language: str, shelf: views.Shelf, may_choose: bool) -> tuple[Choice, ...]:
    def choice(words: str, moves: int, group: str, detail: str) -> Choice:
        presses = (Button.RIGHT,) * moves * may_choose
        return Choice(words, presses, group, detail, is_current=not moves, is_locked=not may_choose)

    _, choices, room = Wording(language), [], MOST_PICTURE_BYTES
    for box in shelf.boxes:
        players = _("{count} players", count=boxes.players(box))
        length = boxes.length(_, box.minutes).replace(" ", "\N{NO-BREAK SPACE}")
        facts = ", ".join(filter(None, (players, length)))
        picture = _base_64(boxes.picture(box).path)
        picture = picture if len(picture) <= room else ""
        room -= len(picture)
        each = choice(_.text(box.title), box.moves, _("Which game?"), facts)
        choices.append(each._replace(picture=picture, warning=_goal(_, box) * bool(box.obstacle)))
    group = _.text(shelf.chosen.title)
    for title, minutes, moves in shelf.variants:
        choices.append(choice(_.text(title), moves, group, boxes.length(_, minutes)))
    return tuple(choices)


@cache
def _base_64(path: str | Path) -> str:
    return b64encode(Path(path).read_bytes()).decode()
