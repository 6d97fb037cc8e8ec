"""A sample of every screen, with the extremes, and the writing of them all as pictures.

Each game has its own samples. Those here are the console's, with the words of its default games.
"""

from pathlib import Path
from random import Random
from typing import Any

from PIL import Image

from dicetower.console import views
from dicetower.console.bots import Bots
from dicetower.console.honours import MOST_WINS, honour
from dicetower.console.match import Match
from dicetower.console.options import Options
from dicetower.console.output import Output
from dicetower.console.views import Item, Wording
from dicetower.games import greedy, liars, race
from dicetower.games.race.settings import LENGTH
from dicetower.kit import catalogue
from dicetower.kit.drawing.picture import HEIGHT, WIDTH, frame_image
from dicetower.kit.game import Game
from dicetower.kit.samples import BOT, SIX, THREE, TWELVE, UNNAMED, WIDEST, ZOE
from dicetower.kit.seats import SEATS, TOWER, USUAL_SEATS, Button
from dicetower.kit.views import CHEER_FRAMES, Player, View, phrase
from dicetower.room import screens as room_screens
from dicetower.room.phones import invitation
from dicetower.rules import Length
from dicetower.runtime.room_port import Bitmap
from dicetower.screens import LANGUAGES, draw

_COLUMNS, _MARGIN, _ZOOM = 5, 6, 3
_LONGEST_MS = 10 * 60_000  # of a game that is played for its views


def _shelf(place: int, length: Length = Length.STANDARD, **changes: Any) -> views.Shelf:
    """Three games and the mix, with one of them chosen."""
    settings, boxes = {"length": length}, []
    for game in (race.GAME, liars.GAME, greedy.GAME):
        goal, minutes = game.goal(game.setting_values(settings)), game.minutes_for(settings)
        boxes.append(
            views.GameBox(game.name, goal, (2, 12), minutes, game.picture, game.icon, None, 1)
        )
    mix = views.GameBox(phrase("Mix"), phrase("Every game in turn"), (2, 12), 10, is_mix=True)
    boxes.append(mix._replace(moves=1))
    boxes[place] = boxes[place]._replace(moves=0, **changes)
    lengths = (views.Variant(title, 0, each != length) for each, title in LENGTH.choices.items())
    return views.Shelf(tuple(boxes), () if place else tuple(lengths))


_STANDARD, _LONG, _PARTY = (_shelf(0, each) for each in Length)
_LIARS, _MIX = _shelf(1), _shelf(3)
_NO_SCREENS = _shelf(1, obstacle=(phrase("Needs a screen each"), phrase("Use phones")))
_PLACINGS = tuple(views.Placing(1 + n, player, 12 - 2 * n) for n, player in enumerate(SIX))
_FASTEST, _MISSES, _PASSED = race.GAME.feats
_ITEMS: dict[str, str | int | None] = {
    Item.RESUME: None,
    Item.PRACTICE: None,
    Item.LESSON: None,
    Item.NAME: "Zoé",
    Item.HANDICAP: 2,
    "length": "standard",
    "levelling": False,
    "tie_break": True,
    "pace": "relaxed",
    Item.BOTS: 0,
    Item.BOT_LEVEL: "steady",
    Item.LANGUAGE: "fr",
    Item.SOUND: True,
    Item.BRIGHTNESS: 4,
    Item.WAITING_LIST: None,
    Item.FORGET: None,
    Item.RECORDS: 12345,
    Item.FINALE: 7,
    "free_roll": None,
    **dict.fromkeys((Item.SERVICE, Item.PLAY_ON, Item.LEAVE, Item.GIVE_UP)),
}
_WORDINGS = {
    **{
        setting.name: Wording(setting.title, setting.choices[_ITEMS[setting.name]])
        for setting in race.GAME.settings
        if setting.title
    },
    "free_roll": Wording(phrase("Dice for any game"), phrase("Free roll")),
}
_MENUS = [
    views.PadMenu(item, value, place % 19, 19, wording=_WORDINGS.get(item))
    for place, (item, value) in enumerate(_ITEMS.items())
]

SAMPLES: dict[str, View] = {
    "dark": views.Dark(),
    "pad-lobby-empty": views.PadLobby(2, None, shelf=_STANDARD, may_choose=True),
    "pad-lobby-joined": views.PadLobby(1, ZOE, shelf=_PARTY, may_choose=True),
    "pad-lobby-handicap": views.PadLobby(1, ZOE, beat=8, handicap=2, shelf=_LONG, may_choose=True),
    "pad-lobby-newcomer": views.PadLobby(2, None),
    "pad-lobby-bot": views.PadLobby(5, BOT, shelf=_STANDARD, may_choose=True),
    "pad-watching": views.PadWatching(4),
    "pad-result-won": views.PadResult(WIDEST, 1, 20),
    "pad-result-second": views.PadResult(UNNAMED, 2, CHEER_FRAMES, winners=(ZOE,)),
    "pad-result-shared": views.PadResult(ZOE, 1, CHEER_FRAMES, winners=SIX[:2]),
    "pad-result-third": views.PadResult(UNNAMED, 3, CHEER_FRAMES, winners=SIX[:2]),
    "pad-paused": views.PadPaused(UNNAMED),
    "tower-lobby-empty": views.TowerLobby((), _STANDARD),
    "tower-lobby-one": views.TowerLobby((ZOE,), _STANDARD, 1),
    "tower-lobby-three": views.TowerLobby(THREE, _PARTY, 8),
    "tower-lobby-long": views.TowerLobby(SIX, _LONG, 11),
    "tower-result": views.TowerResult(THREE, (1,), 20),
    "tower-result-shared": views.TowerResult(SIX, (2, 6), CHEER_FRAMES),
    "tower-result-unscored": views.TowerResult((ZOE,), (), 0),
    "tower-paused": views.TowerPaused(THREE),
    "tower-hold": views.TowerHold(13),
    **{f"notice-{t}".replace("_", "-"): views.Notice(t, 128) for t in views.NoticeKind},
    "drifting": views.Drifting(2, 30),
    "pad-name": views.PadName(1, "Zo", "ÇÉÈ"),
    "pad-name-full": views.PadName(1, "Marianne", "ABC", is_full=True),
    "pad-name-delete": views.PadName(1, "Zo", "-\bA"),
    "pad-menu-changed": views.PadMenu(Item.SOUND, False, 7, 12, was_just_changed=True),
    "pad-name-empty": views.PadName(1, "", "-\bA"),
    "pad-name-taken": views.PadName(2, "Tom", "LMN", instead="Tom 2"),
    **{
        f"pad-names-{action}".replace("_", "-"): views.PadNames(2, action, "Jérôme", None, 5, 14)
        for action in views.NameAction
    },
    "pad-names-moves": views.PadNames(2, views.NameAction.SIT, "Zoé", 1, 30, 38, ZOE),
    "evening": views.EveningStandings(_PLACINGS, 31),
    "evening-of-two": views.EveningStandings(_PLACINGS[:2], 2),
    "champion": views.Champion((ZOE,), 4, 7, 20, may_choose=True),
    "champions": views.Champion(SIX[:2], 2, 5, CHEER_FRAMES),
    "levelling-offer": views.LevellingOffer((ZOE,)),
    "next-up": views.NextUp(((ZOE, "Jérôme"), (UNNAMED, "Tom"))),
    "hand-over": views.HandOver("Jérôme"),
    "pad-paused-bot": views.PadPaused(BOT, taker=UNNAMED),
    "pad-paused-bot-named": views.PadPaused(BOT, taker=ZOE),
    "tower-standings": views.TowerStandings(THREE, is_saved=False),
    "tower-standings-saved": views.TowerStandings(SIX, is_saved=True),
    "tower-offer": views.TowerOffer(THREE, 4, race.GAME.name),
    "tower-offer-liars": views.TowerOffer(THREE, 4, liars.GAME.name, ("⚂3", "⚂5", "⚂0")),
    "new-game-question": views.NewGameQuestion(may_agree=True),
    "no-records": views.NoRecords(),
    "pad-offer": views.PadOffer(UNNAMED),
    "pad-offer-named": views.PadOffer(ZOE),
    "pad-lobby-named": views.PadLobby(2, None, shelf=_STANDARD, may_choose=True, name="Jérôme"),
    "pad-lobby-bot-named": views.PadLobby(
        5, BOT, 3, shelf=_STANDARD, may_choose=True, name="Jérôme"
    ),
    "pad-away": views.PadUnplugged((1,), away=(ZOE,)),
    "pad-away-at-first": views.PadUnplugged((1,), may_decide=False, away=(ZOE,)),
    "tower-away": views.TowerUnplugged(SIX, (1, 2), away=SIX[:2]),
    "claim-question": views.ClaimQuestion(ZOE),
    "evening-question": views.EveningQuestion(3, (ZOE,)),
    "evening-with-stars": views.EveningStandings(_PLACINGS, 31, has_stars=True),
    "secret": views.Secret(),
    "pad-unplugged": views.PadUnplugged((3,)),
    "pad-unplugged-at-first": views.PadUnplugged((3,), may_decide=False),
    "pad-unplugged-last": views.PadUnplugged((2, 3), would_end=True),
    "tower-unplugged": views.TowerUnplugged(THREE, (3,)),
    "tower-unplugged-all": views.TowerUnplugged(SIX, USUAL_SEATS),
    "pad-service": views.PadService(4, (Button.LEFT,), (12, 3, 0, 999)),
    **{
        f"pad-service-{problem}": views.PadService(4, (), (2, 0, 1, 1), (Button.LEFT, problem))
        for problem in views.SwitchProblem
    },
    "tower-service-ailing": views.TowerService(views.ServicePage.BUTTONS, USUAL_SEATS, USUAL_SEATS),
    "tower-service-start": views.TowerService(views.ServicePage.BUTTONS, USUAL_SEATS, (), True),
    "tower-service": views.TowerService(views.ServicePage.BUTTONS, (1, 2, 4)),
    "tower-service-buzzer": views.TowerService(views.ServicePage.BUZZER, USUAL_SEATS),
    "pattern-border": views.Pattern(3, views.ServicePage.BORDER),
    "pattern-border-tower": views.Pattern(0, views.ServicePage.BORDER),
    "pattern-checks": views.Pattern(3, views.ServicePage.CHECKS),
    "pattern-lit": views.Pattern(3, views.ServicePage.LIT),
    **{f"prompt-{ask}": views.Prompt(ask, 3, (Button.LEFT, Button.DEPOT)) for ask in views.Ask},
    "prompt-hold-start": views.Prompt(views.Ask.HOLD),
    **{f"pad-menu-{menu.item}".replace("_", "-"): menu for menu in _MENUS},
    "honour-fastest": honour(_FASTEST, [ZOE], 4230),
    "honour-misses": honour(_MISSES, THREE, 0),
    "honour-passed": honour(_PASSED, THREE[1:], 27),
    "record-wins": honour(MOST_WINS, [WIDEST], 1234, is_record=True),
    "record-fastest": honour(_FASTEST, [UNNAMED], 100_900, is_record=True),
    **{
        f"pad-menu-{item}".replace("_", "-"): views.PadMenu(item, None, 2, 5)
        for item in (Item.HOST, Item.REMOVE, Item.KEEP, Item.REALLY_GIVE_UP)
    },
    "pad-menu-turn-off": views.PadMenu(Item.TURN_OFF, None, 16, 19),
    "pad-menu-really-turn-off": views.PadMenu(Item.REALLY_TURN_OFF, None, 16, 19),
    "pad-menu-seat": views.PadMenu(Item.SEAT, 4, 3, 19),
    "pad-menu-phones": views.PadMenu(Item.PHONES, False, 12, 19),
    "pad-menu-phones-needed": views.PadMenu(Item.PHONES, None, 12, 19),
    "pad-menu-country": views.PadMenu(Item.COUNTRY, "", 13, 19),
    "pad-menu-export": views.PadMenu(Item.EXPORT, None, 15, 19),
    **{f"pad-export-{state}".replace("_", "-"): views.PadExport(state) for state in views.Export},
    "pad-hidden": views.PadHidden(BOT, UNNAMED),
    "pad-hidden-next": views.PadHidden(BOT, ZOE, is_next=True),
    "pad-hidden-shared": views.PadHidden(BOT),
    "next-game": views.NextGame(
        liars.GAME.name, _LIARS.chosen.goal, has_lessons=True, may_skip=True
    ),
    "next-game-again": views.NextGame(
        liars.GAME.name, _LIARS.chosen.goal, has_lessons=False, may_skip=False
    ),
    "pad-lobby-liars": views.PadLobby(1, ZOE, shelf=_LIARS, may_choose=True),
    "pad-lobby-no-screens": views.PadLobby(1, ZOE, beat=3, shelf=_NO_SCREENS, may_choose=True),
    "pad-lobby-new": views.PadLobby(
        1, ZOE, 4, shelf=_STANDARD, may_choose=True, lessons=((Item.PRACTICE, 0),)
    ),
    "pad-card-race": views.PadLobby(1, ZOE, shelf=_PARTY, may_choose=True, is_browsing=True),
    "pad-card-greedy": views.PadLobby(1, ZOE, shelf=_shelf(2), may_choose=True, is_browsing=True),
    "pad-card-no-screens": views.PadLobby(
        1, ZOE, shelf=_NO_SCREENS, may_choose=True, is_browsing=True
    ),
    "pad-lobby-mix": views.PadLobby(1, ZOE, shelf=_MIX, may_choose=True),
    "tower-lobby-liars": views.TowerLobby(THREE, _LIARS),
    "tower-lobby-no-screens": views.TowerLobby(THREE, _NO_SCREENS, 0),
    "tower-lobby-mix": views.TowerLobby(THREE, _MIX),
    "pad-result-mix": views.PadResult(ZOE._replace(cards_won=123), 1, 0, is_mix=True),
    "pad-without-a-screen": views.PadUnplugged((1, 3), lacks_screen=True),
    "tower-result-twelve": views.TowerResult(TWELVE, (6, 9), CHEER_FRAMES),
    "tower-result-all-twelve": views.TowerResult(TWELVE, SEATS, CHEER_FRAMES),
    "pad-result-last-of-twelve": views.PadResult(TWELVE[7], 12, CHEER_FRAMES, winners=TWELVE[:7]),
    "pad-result-all-twelve": views.PadResult(ZOE, 1, CHEER_FRAMES, winners=TWELVE),
    "tower-standings-seven": views.TowerStandings(TWELVE[:7], is_saved=False),
    "tower-standings-twelve": views.TowerStandings(
        tuple(each._replace(cards_won=each.cards_won * 20 - 25) for each in TWELVE), is_saved=True
    ),
    "tower-paused-twelve": views.TowerPaused(TWELVE),
    "tower-offer-twelve": views.TowerOffer(TWELVE, 4, liars.GAME.name, ("⚂3", "⚂2", "⚂0") * 4),
    "tower-unplugged-twelve": views.TowerUnplugged(TWELVE, SEATS),
    "pad-unplugged-twelve": views.PadUnplugged(SEATS),
    "tower-away-twelve": views.TowerUnplugged(TWELVE, SEATS[2:], away=TWELVE[2:]),
    "next-up-twelve": views.NextUp(tuple((each, "Jérôme") for each in TWELVE[1:])),
    "champions-twelve": views.Champion(TWELVE, 1, 1, CHEER_FRAMES),
    "honour-twelve": honour(_MISSES, TWELVE, 0),
    "levelling-offer-twelve": views.LevellingOffer(TWELVE[1:]),
    "evening-question-twelve": views.EveningQuestion(3, TWELVE),
    "tower-service-twelve": views.TowerService(views.ServicePage.BUTTONS, (1, 2, *SEATS[5:])),
    "pad-country-letter": views.PadCountry("G", 6, 25),
    "pad-country": views.PadCountry("GB", 1, 19),
    **room_screens.SAMPLES,
    **invitation.samples(),
    "room-overlay": Bitmap(draw(room_screens.PadLesson(Button.ROLL))),
    **catalogue.samples(),
}


def views_of(game: Game) -> dict[str, View]:
    """Return one of each kind of view that a game between bots shows, and its lessons."""
    seats, random, out = SEATS[: game.least_players], Random(1), Output()
    match = Match.begin(game, Options().setup(game, seats, random), 0, out)
    bots, found = Bots(match, dict.fromkeys(seats, "steady"), random), {}
    while not match.is_over and match.now < _LONGEST_MS:
        players = {seat: Player(seat, points) for seat, points in match.play.points.items()}
        for screen in (TOWER, seats[0]):
            view = match.play.view(screen, players, None)
            found[f"{game.id}-{'pad' if screen else 'tower'}-{type(view).__name__}"] = view
        match.advance(match.now + 100, out)
        match.press(bots.presses(match.now), random, out)
    return found | {f"{game.id}-lesson-{n}": view for n, view in enumerate(game.lessons, 1)}


def write_screens(folder: Path, only: Game | None = None) -> int:
    """Write `<language>/<name>.png` for every sample, and return how many that makes.

    Each language also gets `all.png`, a contact sheet, which is not counted.
    """
    samples = {} if only else dict(SAMPLES)
    for game in [only] if only else [each.game for each in catalogue.plug_ins()]:
        samples |= {} if game.is_open else views_of(game)
    for language in LANGUAGES:
        (folder / language).mkdir(parents=True, exist_ok=True)
        images = {name: frame_image(draw(view, language)) for name, view in samples.items()}
        for name, image in images.items():
            image.save(folder / language / f"{name}.png")
        contact_sheet(list(images.values())).save(folder / language / "all.png")
    return len(LANGUAGES) * len(samples)


def contact_sheet(images: list[Image.Image], columns: int = _COLUMNS) -> Image.Image:
    step_x, step_y = WIDTH + _MARGIN, HEIGHT + _MARGIN
    rows = -(-len(images) // columns)
    sheet = Image.new("L", (columns * step_x + _MARGIN, rows * step_y + _MARGIN), 80)
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        sheet.paste(image, (_MARGIN + column * step_x, _MARGIN + row * step_y))
    return sheet.resize((sheet.width * _ZOOM, sheet.height * _ZOOM), Image.Resampling.NEAREST)
