"""`dicetower`: the console itself, and the commands that look after it."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from importlib import import_module, metadata
from pathlib import Path
from sqlite3 import Connection

from dicetower.commands import command
from dicetower.commands.command import Parser
from dicetower.files.places import PI_SETTINGS
from dicetower.kit import catalogue
from dicetower.kit.drawing.canvas import Canvas
from dicetower.kit.errors import Problem, printable
from dicetower.settings.settings import as_toml
from dicetower.store import backup, database, score_sheets, scores
from dicetower.store.schema import CorruptData, ForeignDatabase, LaterRelease, OtherProgram
from dicetower.store.writer import options_in_force
from dicetower.system import other_devices

# The commands that only a laptop has. Each entry point names a function that takes the parser and
# its subparsers, and adds one command.
LAPTOP_COMMANDS = "dicetower.commands"
_WHAT_TO_TAKE_THERE = {"prepare": "Put the SD card in", "pad": "Plug the pad into"}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    name = words[0] if words else ""
    parser = _parser(name)
    if (step := _WHAT_TO_TAKE_THERE.get(name)) and not parser.has_command(name):
        cause = f"This copy of Dicetower is the console alone, without `dicetower {name}`."
        cure = f"{step} a laptop that has Dicetower installed, and run it there."
        print(Problem(cause, cure), file=sys.stderr)
        return command.BAD_INPUT
    return command.run(parser, words)


def _parser(first_word: str = "") -> Parser:
    parser = Parser(prog="dicetower", description="The Dicetower party console.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    run = parser.add_command(
        commands, "run", "be the console, on a Pi", _later("commands.run", "run")
    )
    run.add_argument("--log", type=Path, metavar="FILE", help="add the games' events to this file")
    run.add_argument(
        "--room-silence",
        type=command.whole_number(2, 600),
        metavar="S",
        help="seconds of silence after which the room process counts as gone; 2 by default",
    )
    run.add_storage_flags()

    job = "serve the TV, the gamepads and the phones, beside `run`"
    room = parser.add_command(commands, "room", job, _room)
    takes = "keep the text console off the TV, by taking over the terminal that this runs on"
    room.add_argument("--terminal", action="store_true", help=takes)
    port = command.whole_number(0, 65535)
    room.add_argument("--port", type=port, metavar="N", help="the phones' port; by default 8642")
    room.add_storage_flags()

    job = "start or stop the phones' hotspot; systemd runs this for `room`"
    parser.add_command(commands, "hotspot", job, _later("system.hotspot", "run"))

    job = "put the scores on the boot partition; systemd runs this for the menu"
    parser.add_command(commands, "export-scores", job, _later("system.score_export", "serve"))

    job = "set the boot files up for an edited wiring; systemd runs this at power-on"
    parser.add_command(
        commands, "follow-wiring", job, _later("commands.pi_set_up", "follow_wiring")
    )

    check_pi = _later("commands.pi_set_up", "doctor")
    parser.add_command(commands, "doctor", "check this Pi", check_pi).add_storage_flags()

    set_up = _later("commands.pi_set_up", "install")
    install = parser.add_command(commands, "install", "start the console at power-on", set_up)
    install.add_argument("--dry-run", action="store_true", help="only show the plan")
    install.add_argument("--root", type=Path, metavar="DIR", help="a mounted card to work on")
    install.add_argument("--undo", action="store_true", help="take it all out again")

    config = parser.add_command(commands, "config", "look at the settings", _check)
    config.add_storage_flags()
    actions = config.add_subparsers(title="commands", metavar="COMMAND", required=True)
    config.add_command(actions, "check", "check the settings file", _check).add_storage_flags()
    show = config.add_command(actions, "show", "print the settings in force", _show)
    show.add_argument("--json", action="store_true", help="as JSON, not TOML")
    show.add_storage_flags()

    games = parser.add_command(commands, "games", "list the installed games", _games)
    games.add_argument("--json", action="store_true", help="each one's id, name and players")

    past = parser.add_command(commands, "scores", "print past games and records", _scores)
    formats = past.add_mutually_exclusive_group()
    formats.add_argument("--csv", action="store_true", help="a row for each seat of each game")
    formats.add_argument("--json", action="store_true", help="the records and every game")
    past.add_storage_flags()

    if not parser.has_command(first_word):  # so that the console's start does not wait for them
        for entry in _laptop_commands():
            entry.load()(parser, commands)
    return parser


def _laptop_commands() -> Sequence[metadata.EntryPoint]:
    try:
        return metadata.distribution("dicetower").entry_points.select(group=LAPTOP_COMMANDS)
    except metadata.PackageNotFoundError:  # It is being run from its source folder.
        return []


def _later(module: str, name: str) -> Callable[[argparse.Namespace], int]:
    """Load a command only when it is run: the console should not wait for the installer."""
    return lambda flags: int(getattr(import_module(f"dicetower.{module}"), name)(flags))


def _room(flags: argparse.Namespace) -> int:
    if sys.platform != "linux":
        raise Problem("`dicetower room` needs Linux.", "To play here, run `dicetower-sim`.")
    import_module("dicetower.commands.no_openssl")
    return _later("commands.room", "run")(flags)


def _check(flags: argparse.Namespace) -> int:
    loaded = command.load_settings(flags)
    for error in loaded.errors:
        print(error.problem, file=sys.stderr)
    if loaded.errors:
        return command.FAILED_CHECK
    if loaded.good_copy is None:
        print(f"There is no {command.settings_path(flags)}, so the defaults are in force.")
    else:
        print("The settings are good.")
    return 0


def _show(flags: argparse.Namespace) -> int:
    boot = command.settings_path(flags).parent
    system = Path("/") if boot == PI_SETTINGS.parent else None
    loaded, left_alone = other_devices.give_way(command.load_settings(flags), boot, system)
    if left_alone:
        print(left_alone, file=sys.stderr)
    for error in loaded.errors:
        print(error.problem, file=sys.stderr)
    path = command.data_folder(flags) / database.NAME
    options, damage = loaded.settings.options, None
    # Without its database, a console has only the settings file, and no choices from the menu.
    with _reading(path), suppress(ForeignDatabase):
        options, damage = options_in_force(loaded, path)
    tables = replace(loaded.settings, options=options).tables()
    print(json.dumps(tables, indent=2) if flags.json else as_toml(tables))
    return _report(path, damage)


def _games(flags: argparse.Namespace) -> int:
    translate, installed = Canvas("en").translate, catalogue.installed()
    games = [game for game in installed if not game.is_open]
    if flags.json:
        listed = [
            {
                "id": each.id,
                "name": translate(each.name),
                "players": [each.least_players, each.most_players],
                "minutes": each.minutes_for({}) or None,
            }
            for each in games
        ]
        print(json.dumps(listed, indent=2))
        return 0
    for game in games:
        players = f"{game.least_players} to {game.most_players} players"
        goal = translate(game.goal(game.setting_values({})))
        length = f"{minutes} min" if (minutes := game.minutes_for({})) else ""
        name = translate(game.name)
        print(printable(f"{game.id:<12} {name:<16} {players:<15} {length:>6}  {goal}"))
    if others := [translate(game.name) for game in installed if game.is_open]:
        print(printable(f"In the menu, with no winner: {', '.join(others)}"))
    return 0


def _scores(flags: argparse.Namespace) -> int:
    path = command.data_folder(flags) / database.NAME
    if flags.csv and hasattr(sys.stdout, "reconfigure"):  # whatever the terminal's encoding
        sys.stdout.reconfigure(encoding="utf-8")
    with _reading(path):
        db, damage = backup.read_or_repair(
            path, thorough=flags.csv or flags.json or database.is_small(path)
        )
    with closing(db):
        sys.stdout.writelines(_sheet(db, path, flags))
    return _report(path, damage)


def _sheet(db: Connection, path: Path, flags: argparse.Namespace) -> Iterator[str]:
    """Yield the output in pieces, so that a failed write is not taken for a failed read."""
    with _reading(path):
        db.execute("BEGIN")  # so that the records and the list cover the same games
        records, latest, games = scores.records(db), scores.latest(db), scores.read(db)
        db.rollback()
        if flags.csv:
            yield from score_sheets.as_csv(games)
        elif flags.json:
            yield from score_sheets.as_json(games, records)
        elif latest:
            yield score_sheets.as_text(latest, records)
        else:
            yield f"There are no games in {path.parent}.\n"


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (*database.ACCESS_ERRORS, CorruptData) as error:
        cure = "Check --data-dir, that this user may read it, and that no other program holds it."
        if isinstance(error, LaterRelease):
            cure = "Update Dicetower."
        elif isinstance(error, OtherProgram):
            cure = "Move that file away, or name another folder with --data-dir."
        raise Problem(f"Cannot read {path}: {database.reason(error)}.", cure) from error


def _report(path: Path, damage: str | None) -> int:
    if not damage:
        return 0
    cure = "Start the console, and leave it in the lobby: it repairs the file from its backup."
    print(Problem(f"{path} is damaged: {damage}.", cure), file=sys.stderr)
    return command.FAILED_CHECK
