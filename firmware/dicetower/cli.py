"""`dicetower`: the console itself, and the commands that look after it."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from dicetower import command
from dicetower.command import Parser
from dicetower.store.settings import as_toml


def main(arguments: Sequence[str] | None = None) -> int:
    return command.run(_parser(), arguments)


def _parser() -> Parser:
    parser = Parser(prog="dicetower", description="The Dicetower party console.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    run = parser.add_command(commands, "run", "be the console, on a Pi", _later("run", "run"))
    run.add_argument("--log", type=Path, metavar="FILE", help="add the games' events to this file")
    run.add_storage_flags()

    check_pi = _later("system.commands", "doctor")
    parser.add_command(commands, "doctor", "check this Pi", check_pi).add_storage_flags()

    set_up = _later("system.commands", "install")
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
    return parser


def _later(module: str, name: str) -> Callable[[argparse.Namespace], int]:
    """Load a command only when it is run: the console should not wait for the installer."""
    return lambda flags: int(getattr(import_module(f"dicetower.{module}"), name)(flags))


def _check(flags: argparse.Namespace) -> int:
    loaded = command.load_settings(flags)
    for mistake in loaded.mistakes:
        print(mistake.problem, file=sys.stderr)
    if loaded.mistakes:
        return command.FAILED_CHECK
    if loaded.good_copy is None:
        print(f"There is no {command.settings_path(flags)}, so the defaults are in force.")
    else:
        print("The settings are good.")
    return 0


def _show(flags: argparse.Namespace) -> int:
    loaded = command.load_settings(flags)
    for mistake in loaded.mistakes:
        print(mistake.problem, file=sys.stderr)
    tables = loaded.settings.tables()
    print(json.dumps(tables, indent=2) if flags.json else as_toml(tables))
    return 0
