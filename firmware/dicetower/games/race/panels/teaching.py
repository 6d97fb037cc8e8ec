"""The rules, and the panels of the lessons, the lore and a practice round."""

from collections.abc import Iterator
from typing import Any

from dicetower.games.race.panels.charms import named
from dicetower.games.race.panels.pad import race
from dicetower.games.race.teaching import LESSON_WORDS, STORIES, advice
from dicetower.games.race.views import Lesson, Lore, PadPractice
from dicetower.kit.game import SettingValues
from dicetower.kit.panels import Die, Label, Panel, Wording, describes
from dicetower.kit.seats import Button
from dicetower.kit.views import Phrase, phrase
from dicetower.rules import Length
from dicetower.rules.house import MOST_BOXED_PLAYERS


def rules(settings: SettingValues) -> list[Phrase]:
    return list(_paragraphs(settings))


def _paragraphs(settings: SettingValues) -> Iterator[Phrase]:
    dice, rolls, cards = settings["dice"], settings["last_rolls"], settings["cards_to_win"]
    if dice > 1:
        yield phrase("Be the first to get rid of your {dice} dice.", dice=dice)
    else:
        yield phrase("Be the first to get rid of your die.")
    yield phrase(
        "The yellow die picks the round’s lucky charm. Then everyone rolls at once, again and "
        "again. Dice with the lucky charm go to the depot."
    )
    yield phrase(
        "Your card has a charm on each side. Pass dice with that charm to the neighbour on that "
        "side, unless it is the lucky one. Dice that are passed to you join your next roll."
    )
    if settings["miss_lock_seconds"]:
        yield LESSON_WORDS[3]
    yield phrase("The first player with no dice stops the race.")
    if rolls > 1:
        yield phrase(
            "The others get {rolls} last rolls, in which only the lucky charm counts.", rolls=rolls
        )
    elif rolls:
        yield phrase("The others get one last roll, in which only the lucky charm counts.")
    yield phrase("Everyone who is then out of dice wins a card.")
    if settings.get("all_cards", settings.players > MOST_BOXED_PLAYERS):
        yield phrase("A game that begins with seven or more has 30 cards: every pair of charms.")
    if settings["length"] == Length.LONG:
        yield phrase("When the pile runs out, whoever has most cards wins.")
    elif cards > 1:
        yield phrase("The first with {cards} cards wins the game.", cards=cards)
    else:
        yield phrase("One card wins the game.")
    if settings["tie_break"]:
        yield phrase("Players who tie race once more, with no last rolls.")
    else:
        yield phrase("Players who tie share the win.")
    if settings["levelling"]:
        yield phrase(
            "Levelling is on: quick players’ dice tumble for longer, and those who are slower or "
            "behind start with fewer dice."
        )


@describes(Lesson)
def lesson(_: Wording, view: Lesson) -> Panel:
    return Panel(_("How to play"), (_.text(LESSON_WORDS[view.number]),))


@describes(Lore)
def lore(_: Wording, view: Lore) -> Panel:
    heading, story = named(_, view.charm).capitalize(), _.text(STORIES[view.charm])
    join = Label(_("Join"), is_next=True)
    return Panel(heading, (story,), (Die(view.charm.value),), roll=join)


@describes(PadPractice)
def practice(_: Wording, view: PadPractice) -> Panel:
    hand, wanted = view.race, view.wanted
    if wanted is None:
        back, words = Label(_("Back")), _("That wins you the card. Now you can play!")
        roll = back._replace(is_next=True)
        return Panel(_("All gone!"), (words,), left=back, depot=back, right=back, roll=roll)
    panel = race(_, hand)
    if hand.miss:
        return panel
    if hand.tumble is not None:
        return panel._replace(heading=_("Practice"), sentences=())
    # A match must not be rolled away.
    labels: dict[str, Any] = {"roll": Label(_("Roll"), is_waiting=wanted is not Button.ROLL)}
    if label := panel.label(wanted):
        labels[wanted.value] = label._replace(is_next=True)
    words = _.text(advice(wanted, hand))
    return panel._replace(heading=_("Practice"), sentences=(words,), spoken=words, **labels)
