"""The words that a view's drawing and its panel share."""

from dicetower.console.views import (
    Export,
    Item,
    NameAction,
    Notice,
    NoticeKind,
    PadExport,
    PadMenu,
    PadNames,
)
from dicetower.kit.panels import Wording

SCORES_FILE = "dicetower-scores.csv"
_LANGUAGES = {"en": "English", "fr": "Français", "de": "Deutsch"}


def menu_words(_: Wording, view: PadMenu) -> tuple[str, str, str]:
    """Return an item's small line, its large one, and what `depot` does."""
    value = view.value
    levels = {"easy": _("Easy"), "steady": _("Steady"), "quick": _("Quick")}
    go, change = _("choose"), _("change")
    if view.wording:
        title, name = map(_.text, view.wording)
        return title, name, go if value is None else change
    match view.item:
        case Item.NAME:
            return (
                _("Your name"),
                _("Seat {seat}", seat=value) if isinstance(value, int) else str(value),
                change,
            )
        case Item.SEAT if isinstance(value, int):
            return _("Clockwise round the table"), _("Seat {seat}", seat=value), change
        case Item.HANDICAP:
            return _("Handicap: slower dice"), f"+{value}" if value else _("None"), change
        case Item.BOTS:
            return _("Bots on empty seats"), str(value or _("None")), change
        case Item.BOT_LEVEL:
            return _("How bots play"), levels[str(value)], change
        case Item.LANGUAGE:
            return _("Language"), _LANGUAGES[str(value)], change
        case Item.SOUND:
            return _("Sound"), _("On") if value else _("Off"), change
        case Item.BRIGHTNESS:
            return _("Brightness"), f"{value}/5", change
        case Item.PHONES if value is None:
            return _("Phones: no other pad"), _("On"), ""
        case Item.PHONES:
            return _("Phones as pads"), _("On") if value else _("Off"), change
        case Item.COUNTRY:
            return _("Wi-Fi country"), str(value or _("Not set")), go
        case Item.RECORDS:
            return _("Games played: {games}", games=value), _("Records"), go
        case Item.FINALE:
            return _("End the evening"), _("Champion"), go
    title, name = {
        Item.RESUME: (_("The unfinished game"), _("Carry on")),
        Item.PRACTICE: (_("New here?"), _("Practice")),
        Item.LESSON: (_("Show everyone how to play"), _("Lesson")),
        Item.WAITING_LIST: (_("More guests than pads?"), _("Take turns")),
        Item.FORGET: (_("Take a name off the list"), _("Forget")),
        Item.EXPORT: (_("Scores for a spreadsheet"), _("Export")),
        Item.TURN_OFF: (_("Stop for today"), _("Turn off")),
        Item.REALLY_TURN_OFF: (_("Sure? It stops for all"), _("Turn off")),
        Item.SERVICE: (_("Test the console"), _("Service")),
        Item.PLAY_ON: (_("End the pause"), _("Play on")),
        Item.LEAVE: (_("A bot takes your seat"), _("Leave")),
        Item.KEEP: (_("Keep it for later"), _("Keep")),
        Item.GIVE_UP: (_("End it for everyone"), _("Give up")),
        Item.REALLY_GIVE_UP: (_("Sure? The game is lost"), _("Give up")),
        Item.HOST: (_("Hand on to another phone"), _("Host")),
        Item.REMOVE: (_("Send a guest away"), _("Remove")),
    }[Item(view.item)]
    return title, name, go


def name_words(_: Wording, view: PadNames) -> tuple[str, str, str]:
    """Return an entry's small line, its large one, and what `depot` does."""
    who, waiting = _("Who are you?"), _("Waiting list")
    guest = view.name or (_("Seat {seat}", seat=view.playing_at) if view.playing_at else _("Guest"))
    title, value, verb = {
        NameAction.SIT: (who, view.name, _("that’s me")),
        NameAction.NONE: (_("In use on another pad"), view.name, ""),
        NameAction.SPELL: (who, _("New name"), _("spell")),
        NameAction.SIT_UNNAMED: (
            _("Play with no name"),
            _("Seat {seat}", seat=view.seat),
            _("join"),
        ),
        NameAction.WAIT: (_("Not waiting for a pad"), view.name, _("put on the list")),
        NameAction.STOP_WAITING: (_("Waiting for a pad"), view.name, _("take off the list")),
        NameAction.SPELL_WAITING: (waiting, _("New name"), _("spell")),
        NameAction.ASK_TO_FORGET: (_("Forget which name?"), view.name, _("this one")),
        NameAction.FORGET: (_("Sure? Its scores stay"), view.name, _("forget it")),
        NameAction.ASK_TO_REMOVE: (_("Remove which guest?"), guest, _("this one")),
        NameAction.REMOVE: (_("Sure? Their wins stay"), guest, _("remove")),
        NameAction.ASK_TO_MAKE_HOST: (_("Whose phone is the host?"), guest, _("this one")),
        NameAction.MAKE_HOST: (_("Sure? They get the menu"), guest, _("make host")),
    }[view.action]
    if view.action is NameAction.SIT and view.playing_at not in (None, view.seat):
        title = _("Moves from seat {seat}", seat=view.playing_at)
    return title, value, verb


def export_words(_: Wording, view: PadExport) -> tuple[str, str]:
    done, failed = _("Exported"), _("Failed")
    title, text = {
        Export.WORKING: (_("Writing"), _("Leave the power on.")),
        Export.ON_CARD: (done, _("{file} is on the SD card, for any computer.")),
        Export.IN_DATA_FOLDER: (done, _("{file} is in the data folder.")),
        Export.PARTIAL: (_("In part"), _("{file} lacks the games that could not be saved.")),
        Export.UNWRITABLE: (failed, _("There is no room, or the file cannot be written.")),
        Export.UNREADABLE: (failed, _("The scores cannot be read. Restart, and try again.")),
        Export.FEWER: (failed, _("{file} has more games. Move it away first.")),
        Export.NO_ANSWER: (failed, _("The system did not answer. Restart, and try again.")),
    }[view.state]
    return title, text.format(file=SCORES_FILE)


def notice_words(_: Wording, view: Notice) -> tuple[str, str]:
    title, text = {
        NoticeKind.SETTINGS_LINE: (
            _("Settings"),
            _("Line {line} of dicetower.toml has a mistake. The other lines count."),
        ),
        NoticeKind.SETTINGS_FILE: (
            _("Settings"),
            _("Cannot read dicetower.toml. Using the last good settings."),
        ),
        NoticeKind.WIRING_LINE: (
            _("Settings"),
            _("Line {line} of dicetower.toml has a mistake. Its wiring is not used."),
        ),
        NoticeKind.NOT_SAVING: (
            _("Not saved"),
            _("The SD card is full or cannot be written. You can still play."),
        ),
        NoticeKind.ONLY_IN_RAM: (
            _("Not saved"),
            _("This system is read-only. Scores last until it is turned off."),
        ),
        NoticeKind.DAMAGED_FILE: (
            _("Scores"),
            _("The file of scores was damaged. It has been put aside."),
        ),
        NoticeKind.FAILED_GAME: (
            _("Sorry"),
            _("An added game has failed. It is off until the next start."),
        ),
    }[view.trouble]
    return title, text.format(line=view.line)
