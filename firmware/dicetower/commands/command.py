"""What the commands have in common: their shared flags, and how they end."""

import argparse
import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from traceback import walk_tb
from typing import Any, NoReturn

from dicetower import __version__
from dicetower.commands import output
from dicetower.files import places
from dicetower.kit.errors import Problem
from dicetower.settings import settings_file

FAILED_CHECK = 1
BAD_INPUT = 2
SIGNALLED = 128  # plus the signal's number, as a shell reports it
INTERRUPTED = 130
BROKEN_PIPE = 141

# Windows has SIGBREAK, and no SIGHUP.
STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class Parser(argparse.ArgumentParser):
    """An argument parser that has --version, and raises a Problem for a bad flag.

    A flag means the same before a subcommand as after it, and is refused if that does not take it.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self._commands: dict[str, Parser] = {}
        self.add_argument("--version", action="version", version=f"Dicetower {__version__}")

    def error(self, message: str) -> NoReturn:
        raise Problem(f"{self.prog}: {message}.", f"Run `{self.prog} --help` to see what it takes.")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        words = list(sys.argv[1:] if args is None else args)
        flags, unknown = super().parse_known_args(self._command_first(words), namespace)
        if unknown:
            self.error(f"unrecognized arguments: {' '.join(unknown)}")
        return flags, unknown

    def _command_first(self, words: list[str]) -> list[str]:
        """Move the subcommand ahead of any flags, so that its own parser reads them all."""
        at = 0
        while self._commands and at < len(words) and words[at].startswith("--"):
            name, equals, _ = words[at].partition("=")
            if name in ("--", "--help", "--version"):
                return words
            if (flag := self._find_flag(name)) is None:
                self.error(f"unrecognized arguments: {name}")
            at += 1 if equals or flag.nargs == 0 else 2
        if at < len(words) and words[at] in self._commands:
            return [words[at], *words[:at], *words[at + 1 :]]
        return words

    def _find_flag(self, name: str) -> argparse.Action | None:
        below = (command._find_flag(name) for command in self._commands.values())
        return self._option_string_actions.get(name) or next(filter(None, below), None)

    def add_command(
        self, commands: Any, name: str, job: str, action: Callable[[argparse.Namespace], int]
    ) -> "Parser":
        command: Parser = commands.add_parser(
            name, help=job, description=job[0].upper() + job[1:] + "."
        )
        command.set_defaults(action=action)
        self._commands[name] = command
        return command

    def has_command(self, name: str) -> bool:
        return name in self._commands

    def add_storage_flags(self) -> None:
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
    """With `insist`, refuse a --config that names no file. Without it, fall back and go on."""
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


def incomplete_log(path: Path) -> Problem:
    return Problem(
        f"The log {path} is incomplete, because a write to it failed.",
        "Next time, give --log a file on a disk that has room.",
    )


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (
            text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most
        ):
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


def seat_list(text: str, last: int = 6) -> list[int]:
    """Read seats such as `1,3,4`. By default they are those that have a socket."""
    parts = text.replace(",", " ").split()
    cure = f"List seats from 1 to {last}, each once, such as --seats 1,3,4."
    for part in parts or [text]:
        if part not in map(str, range(1, last + 1)):
            raise Problem(f"There is no seat {part.strip() or repr(text)}.", cure)
        if parts.count(part) > 1:
            raise Problem(f"--seats has seat {part} twice.", cure)
    return sorted(map(int, parts))


@contextmanager
def on_stop_signal(act: Callable[[int], object]) -> Iterator[None]:
    """Call `act` with the number of any signal that asks the command to stop.

    A signal that is ignored, as SIGHUP is under `nohup`, stays ignored.
    """
    is_main = threading.current_thread() is threading.main_thread()  # no other gets signals
    before = {
        number: signal.signal(number, lambda number, _: act(number))
        for number in STOP_SIGNALS
        if is_main and signal.getsignal(number) is not signal.SIG_IGN
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def run(parser: Parser, arguments: Sequence[str] | None) -> int:
    """Run a command and return its exit status. Every stop signal unwinds it as Ctrl-C does."""
    logging.basicConfig(format="%(message)s")
    signals: list[int] = []

    def interrupt(number: int) -> NoReturn:
        signals.append(number)
        raise KeyboardInterrupt

    with output.guarded():
        try:
            with on_stop_signal(interrupt):
                return _parse_and_act(parser, arguments)
        except Problem as problem:
            print(problem, file=sys.stderr)
            return BAD_INPUT
        except BrokenPipeError:
            return BROKEN_PIPE
        except KeyboardInterrupt:
            return SIGNALLED + signals[0] if signals else INTERRUPTED
        except Exception:
            if not signals:
                raise
            return SIGNALLED + signals[0]  # an interrupted import can raise some other error


def _parse_and_act(parser: Parser, arguments: Sequence[str] | None) -> int:
    try:
        flags = parser.parse_args(arguments)
    except SystemExit:  # after --help or --version
        output.check_written()
        raise
    try:
        status: int = flags.action(flags)
    except SystemExit as stop:  # No command of ours ends like this, and its status may be 0.
        *_, (frame, line) = walk_tb(stop.__traceback__)
        raise Problem(
            f"An added game called sys.exit(), at {frame.f_code.co_filename}, line {line}.",
            "Update or uninstall its package. The other games are not affected.",
        ) from stop
    output.check_written()
    return status
