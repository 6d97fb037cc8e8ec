"""What the commands have in common: their shared flags, and how they end."""

import argparse
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from dicetower import __version__
from dicetower.errors import Problem
from dicetower.store import places, settings_file

FAILED_CHECK = 1
BAD_INPUT = 2
INTERRUPTED = 130


class Parser(argparse.ArgumentParser):
    """Has --version, and reports a bad flag as any other problem is reported."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self.add_argument("--version", action="version", version=f"Dicetower {__version__}")

    def error(self, message: str) -> NoReturn:
        raise Problem(f"{self.prog}: {message}.", f"Run `{self.prog} --help` to see what it takes.")

    def add_command(
        self, commands: Any, name: str, job: str, action: Callable[[argparse.Namespace], int]
    ) -> "Parser":
        command: Parser = commands.add_parser(
            name, help=job, description=job[0].upper() + job[1:] + "."
        )
        command.set_defaults(action=action)
        return command

    def add_storage_flags(self) -> None:
        # Left unset unless given, so that a subcommand keeps a flag that came before it.
        add = partial(self.add_argument, type=Path, default=argparse.SUPPRESS)
        add("--config", metavar="FILE", help="the settings file")
        add("--data-dir", metavar="DIR", help="where scores and the saved game are kept")


def data_folder(flags: argparse.Namespace) -> Path:
    folder: Path = getattr(flags, "data_dir", None) or places.data_folder()
    return folder.absolute()


def settings_path(flags: argparse.Namespace) -> Path:
    path: Path = getattr(flags, "config", None) or places.settings_file()
    return path


def load_settings(flags: argparse.Namespace, *, insist: bool = True) -> settings_file.Loaded:
    """With `insist`, a --config that is not there is a slip of the user's, not a bad file."""
    named: Path | None = getattr(flags, "config", None)
    if insist and named and (not named.exists() or named.is_dir()):
        raise Problem(f"There is no settings file {named}.", "Check the name after --config.")
    return settings_file.load(
        settings_path(flags), data_folder(flags), must_exist=named is not None
    )


@contextmanager
def writing(what: object, cure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(f"Cannot write {what}: {error.strerror}.", cure) from error


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (
            text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most
        ):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


def seat_list(text: str) -> list[int]:
    """Read seats such as `1,3,4`."""
    parts = text.replace(",", " ").split()
    cure = "List seats from 1 to 6, each once, such as --seats 1,3,4."
    for part in parts or [text]:
        if part not in list("123456"):
            raise Problem(f"There is no seat {part.strip() or repr(text)}.", cure)
        if parts.count(part) > 1:
            raise Problem(f"--seats has seat {part} twice.", cure)
    return sorted(map(int, parts))


def run(parser: Parser, arguments: Sequence[str] | None) -> int:
    logging.basicConfig(format="%(message)s")
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a name may hold letters that this terminal lacks
            stream.reconfigure(errors="backslashreplace")
    try:
        flags = parser.parse_args(arguments)
        status: int = flags.action(flags)
        sys.stdout.flush()
    except Problem as problem:
        print(problem, file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # piped into `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
