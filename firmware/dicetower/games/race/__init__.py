"""The dice race: `rules` against the clock, with its bots, screens, words and stored formats."""

from collections.abc import Mapping
from typing import Any

from dicetower.games.race import formats, panels, screens, stage, views  # noqa: F401
from dicetower.games.race.bots import BOTS
from dicetower.games.race.levelling import read_form
from dicetower.games.race.pace import pace_for
from dicetower.games.race.play import Race
from dicetower.games.race.practice import RacePractice
from dicetower.games.race.settings import LENGTH, LEVELLING, SETTINGS, house_rules
from dicetower.kit.drawing.sheets import sprite
from dicetower.kit.game import Feat, Setup
from dicetower.kit.own_formats import GameWithOwnFormats
from dicetower.kit.stage import Sprite
from dicetower.kit.views import Phrase, phrase
from dicetower.rules import Charm, Length, Position, RandomChance
from dicetower.rules.charms import ALL_CARDS
from dicetower.rules.house import MOST_BOXED_PLAYERS


def _start(setup: Setup) -> Race:
    if setup.checkpoint:
        position, stats, saved_forms = formats.read_checkpoint(setup.checkpoint)
    else:
        length = setup.settings["length"]
        deck = setup.settings["cards"] if len(setup.seats) <= MOST_BOXED_PLAYERS else ALL_CARDS
        position = Position.deal(setup.seats, length, setup.dice, deck, house_rules(setup.settings))
        stats, saved_forms = {}, {}
    forms = {seat: read_form("memory", memory) for seat, memory in setup.memory.items()}
    chance, pace = RandomChance(setup.dice), pace_for(position.seats, setup)
    return Race(position, chance, pace, stats, forms={**forms, **saved_forms})


def _goal(settings: Mapping[str, Any]) -> Phrase:
    cards, is_levelled = settings["cards_to_win"], settings["levelling"]
    if settings["length"] == Length.LONG:
        return phrase("Whole pile, levelled") if is_levelled else phrase("Play the whole pile")
    if is_levelled:
        return phrase("First to {cards}, levelled", cards=cards)
    return phrase("First to {cards} cards", cards=cards) if cards > 1 else phrase("One card wins")


def _minutes(settings: Mapping[str, Any], players: int) -> float:
    """This is fitted to the medians of games between steady bots."""
    for_a_card = 0.3 + max(settings["dice"] - 3, 0) * (0.045 + 0.009 * players)
    in_the_long_game = (24 if players <= 6 else 50) / players
    cards = in_the_long_game if settings["length"] == Length.LONG else settings["cards_to_win"]
    return float(for_a_card * cards)


def _seconds(ms: int) -> Phrase:
    whole, tenths = divmod(round(ms / 100), 10)
    return phrase("{whole}.{tenths} seconds", whole=whole, tenths=tenths)


GAME = GameWithOwnFormats(
    id=formats.GAME_ID,
    name=phrase("Lucky Dash"),
    goal=_goal,
    start=_start,
    most_players=12,
    settings=SETTINGS,
    variant=LENGTH,
    levelling=LEVELLING,
    bots=BOTS,
    feats=(
        Feat("fastest_ms", phrase("Fastest round"), _seconds, more_is_better=False),
        Feat(
            "misses",
            phrase("Fewest misses"),
            lambda count: phrase("Misses: {count}", count=count),
            more_is_better=False,
        ),
        Feat("passed", phrase("Most dice passed"), lambda n: phrase("Dice: {count}", count=n)),
    ),
    rules=panels.rules,
    practice=RacePractice,
    lessons=tuple(map(views.Lesson, range(views.LESSONS))),
    lore=tuple(map(views.Lore, Charm)),
    art=screens.ART,
    picture=Sprite(screens.ART / "box.png"),
    icon=sprite("box", "icon", screens.ART),
    minutes=_minutes,
    progress=formats.progress,
    upgrade_saved=formats.upgrade_saved,
)
