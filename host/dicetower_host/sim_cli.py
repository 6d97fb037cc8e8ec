"""`dicetower-sim`: play in a browser, let bots play, replay a log, draw the screens, benchmark."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from tqdm import tqdm

from dicetower.commands import command, output
from dicetower.commands.command import Parser, seat_list, whole_number
from dicetower.console.commands import Prefer, SeatBot, Tap
from dicetower.console.saved import Choice
from dicetower.console.snapshot import PERSON
from dicetower.files.lock import sole_console
from dicetower.files.volatile import is_volatile
from dicetower.games import race
from dicetower.games.race.bots import BOTS
from dicetower.kit import catalogue
from dicetower.kit.errors import Problem
from dicetower.kit.game import BOT_LEVELS, Game
from dicetower.kit.log import to_line
from dicetower.kit.seats import SEATS, USUAL_SEATS, Button, Press
from dicetower.rules import Length
from dicetower.runtime.start_up import take_settings
from dicetower.settings.settings_file import Loaded
from dicetower.store import bug_reports
from dicetower.store.event_log import EventLog, open_log, unwritable
from dicetower.wiring.config import HardwareConfig
from dicetower_host.sim.autoplay import GameLog, board_games, fast_games
from dicetower_host.sim.board.faults import parse_fault
from dicetower_host.sim.desktop import open_page
from dicetower_host.sim.gallery import write_screens
from dicetower_host.sim.link_endpoints import open_endpoint
from dicetower_host.sim.live import LiveTable
from dicetower_host.sim.log_reader import Differs, read_games
from dicetower_host.sim.replay import describe, replay
from dicetower_host.sim.stage_gallery import write_stages
from dicetower_host.sim.summary import Summary
from dicetower_host.sim.table import Table
from dicetower_host.sim.workbench import Workbench


def main(arguments: Sequence[str] | None = None) -> int:
    return command.run(_parser(), arguments)


def _parser() -> Parser:
    parser = Parser(prog="dicetower-sim", description="Play Dicetower in a browser, with no Pi.")
    parser.set_defaults(action=_play)
    add = parser.add_argument
    add("--port", type=whole_number(0, 65535), metavar="N", help="8642, or any free one")
    add("--no-browser", action="store_true", help="only print the address")
    add("--lan", action="store_true", help="invite phones from the start")
    add("--link", metavar="PATH", help="offer the serial link at PATH, or socket://127.0.0.1:PORT")
    add("--fault", type=parse_fault, action="append", default=[], metavar="F",
        help="plant a fault, such as dead-button:3:left")  # fmt: skip
    add("--game", type=_game, metavar="ID", help="open the TV, with you and bots seated for this")
    _add_game_flags(parser, "bots for the last seats")
    commands = parser.add_subparsers(title="other commands", metavar="COMMAND")

    play = parser.add_command(commands, "play", "play the game in a folder against bots", _try_out)
    add = play.add_argument
    add("folder", type=Path, metavar="FOLDER", help="it need not be installed")
    add(
        "--bots",
        type=_bot_list,
        metavar="B,...",
        help="a level for each rival",
    )
    add("--seed", type=int, metavar="S", help="the same seed and presses give the same game")
    add("--port", type=whole_number(0, 65535), metavar="N", help="8642, or any free one")
    add("--no-browser", action="store_true", help="only print the address")

    autoplay = parser.add_command(
        commands, "autoplay", "let bots play, on a virtual clock", _autoplay
    )
    add = autoplay.add_argument
    add("--seats", type=_seat_list, metavar="1,3,4", help="up to 12; by default the first six")
    add("--games", type=whole_number(1, 10**9), default=1, metavar="N", help="as one evening")
    add("--game", type=_game, default="race", metavar="ID", help="`dicetower games` lists them")
    add("--length", type=str.lower, choices=[length.value for length in Length])
    add("--fast", action="store_true", help="leave out the pins and the panels")
    _add_game_flags(autoplay, "one bot for all seats, or one for each")

    replay_parser = parser.add_command(
        commands, "replay", "play a log again, to the same events", _replay
    )
    replay_parser.add_argument("file", type=Path, metavar="FILE")
    replay_parser.add_argument(
        "--log", type=Path, metavar="FILE", help="add the replayed events to this file"
    )

    screens = parser.add_command(commands, "screens", "write every screen as a picture", _screens)
    screens.add_argument("folder", type=Path, metavar="DIR")
    screens.add_argument("--game", type=_game, metavar="ID", help="only this game's")

    bench = parser.add_command(commands, "bench", "measure the speed and the fairness", _benchmark)
    bench.add_argument("--json", action="store_true", help="print the figures as JSON")
    bench.add_argument("--quick", action="store_true", help="a twentieth of the work, roughly")
    parts = ("desktop", "memory", "model", "stage", "fairness", "games", "twelve")
    bench.add_argument("--only", choices=parts, action="append", help="measure only this part")
    bench.add_argument("--plot", type=Path, metavar="FILE", help="draw the lag, as an SVG")
    return parser


def _add_game_flags(parser: Parser, bots_help: str) -> None:
    add = parser.add_argument
    add("--seed", type=int, metavar="S", help="the same seed and presses give the same game")
    add("--bots", type=_bot_list, metavar="B,...", help=f"{bots_help}: {', '.join(BOTS)}")
    add("--log", type=Path, metavar="FILE", help="add the events to this file, as JSON Lines")
    parser.add_storage_flags()


def _seat_list(text: str) -> list[int]:
    return seat_list(text, SEATS[-1])


def _bot_list(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split() or [text]
    for name in names:
        if name not in BOTS:
            raise Problem(f"There is no bot called {name!r}.", f"Choose from {', '.join(BOTS)}.")
    if len(names) > len(SEATS):
        raise Problem(f"--bots names {len(names)} bots.", "Name at most 12: one for each seat.")
    return names


def _game(text: str) -> Game:
    games = {game.id: game for game in catalogue.installed() if not game.is_open}
    if (name := text.strip().lower()) not in games:
        cure = f"Choose from {', '.join(games)}, or install its package."
        raise Problem(f"There is no game {text[:40]!r} that bots can play.", cure)
    return games[name]


def _warn(message: object) -> None:
    print(message, file=sys.stderr)


def _play(flags: argparse.Namespace) -> int:
    from dicetower_host.sim.web import serve  # aiohttp is slow to load, and only this needs it

    def announce(url: str) -> None:
        url += "tv" if flags.game else ""
        print(f"Dicetower is at {url}", flush=True)
        if flags.game:
            print("You have seat 1. Enter begins, and 'Show the pads' has your panel.", flush=True)
        else:
            print("For a party, choose 'Play on the TV' there, and then 'Invite phones'.")
        if endpoint:
            print(f"Its serial link is at {endpoint.address}", flush=True)
        print("Press Ctrl-C to stop it.", flush=True)
        output.check_written()
        if not flags.no_browser:
            open_page(url)

    with ExitStack() as stack:
        stack.enter_context(sole_console(command.data_folder(flags)))
        loaded = take_settings(command.load_settings(flags), command.data_folder(flags))
        endpoint = stack.enter_context(closing(open_endpoint(flags.link))) if flags.link else None
        live = LiveTable(
            loaded,
            seed=flags.seed,
            faults=flags.fault,
            endpoint=endpoint,
            data_folder=command.data_folder(flags),
            is_volatile=is_volatile(command.data_folder(flags)),
        )
        bots = flags.bots or []
        if game := flags.game:
            live.table.tell(Prefer(Choice("play", game.id)))
            if live.table.console.snapshot.seats[0].occupant != PERSON:
                live.table.tell(Tap(Press(1, Button.ROLL)))
            bots = (bots or ["steady"] * max(2, game.least_players - 1))[: game.most_players - 1]
        _seat_bots(live.table, bots)
        log = stack.enter_context(closing(EventLog(flags.log))) if flags.log else None
        if log:
            live.table.listeners.append(log.add)
        workbench = Workbench(live.table)
        stack.enter_context(live)
        data = command.data_folder(flags)
        serve(live, workbench, port=flags.port, lan=flags.lan, on_ready=announce, data_folder=data)
    if live.crash:
        report = command.data_folder(flags) / bug_reports.NAME
        _warn("The simulator has stopped after a bug.")
        _warn(
            f"Start it again. To report the bug, send the lines above, and {report} if it exists."
        )
        return command.FAILED_CHECK
    if log and log.has_failed:
        raise command.incomplete_log(flags.log)
    return 0


def _try_out(flags: argparse.Namespace) -> int:
    from dicetower_host.game_folder import play  # Only this needs all of `check_game`.

    given = {"bots": flags.bots and ",".join(flags.bots), "seed": flags.seed, "port": flags.port}
    passed_on = [f"--{name}={value}" for name, value in given.items() if value is not None]
    return play(flags.folder, passed_on + ["--no-browser"] * flags.no_browser)


def _seat_bots(table: Table, levels: Sequence[str]) -> None:
    """Give bots the last seats that no phone keeps. A saved game is still offered.

    For more than six the table grows, and leaves the first seat to a person if it can.
    """
    state = table.console.snapshot
    seats = enumerate(state.seats[: state.most_seats], 1)
    free = [n for n, seat in seats if seat.occupant != PERSON and (seat.occupant or not seat.pad)]
    if len(levels) > len(USUAL_SEATS):
        free = [*free, *SEATS[len(state.seats) : state.most_seats]][: len(levels) + 1]
    for seat, level in zip(reversed(free), reversed(levels), strict=False):
        table.tell(SeatBot(seat, level, keeps_offer=True))
    if len(levels) > len(free):
        _warn(f"Only {len(free)} of the bots could sit: the chosen game has no more free seats.")


def _autoplay(flags: argparse.Namespace) -> int:
    game: Game = flags.game
    bots, allowed = flags.bots or ["steady"], SEATS[: max(game.most_players, len(USUAL_SEATS))]
    usual = max(len(USUAL_SEATS), len(bots), game.least_players)
    seats = flags.seats or list(SEATS[: min(usual, game.most_players)])
    if len(seats) < 2 <= game.least_players:
        raise Problem("One seat cannot play alone.", "List two or more, such as --seats 1,3,4.")
    if not game.least_players <= len(seats) <= game.most_players:
        cause = f"{game.id} is for {game.least_players} to {game.most_players} players."
        raise Problem(cause, "Give --seats that many.")
    if seats[-1] not in allowed:
        raise Problem(f"{game.id} has no seat {seats[-1]}.", f"Give --seats up to {allowed[-1]}.")
    if others := set(bots) - {*BOT_LEVELS, *game.bots}:
        raise Problem(
            f"{game.id} has no {min(others)} bot.", f"Choose from {', '.join(BOT_LEVELS)}."
        )
    if flags.length and game is not race.GAME:
        raise Problem(f"{game.id} has only one length.", "Leave --length out.")
    if len(bots) not in (1, len(seats)):
        raise Problem(
            f"--bots names {len(bots)} bots for {len(seats)} seats.",
            "Name one bot for all the seats, or one for each.",
        )
    loaded = command.load_settings(flags)
    if loaded.errors:  # Figures from unintended settings would mislead.
        raise loaded.errors[0].problem
    options = loaded.settings.options.after(Choice("play", game.id))
    if flags.length:
        options = options.after(Choice("length", Length(flags.length)))
    levels = dict(zip(seats, bots * len(seats), strict=False))
    if flags.fast:
        games = fast_games(levels, options, flags.seed, game)
    else:
        hardware = loaded.settings.hardware
        wired = {*seats} & {*USUAL_SEATS}
        needed = hardware.screens_present if game.private_screens else seats
        if not (hardware.has_start and wired <= set(hardware.seats) & set(needed)):
            _warn("The wiring lacks some of these buttons or screens, so the bots play on the hub.")
            hardware = HardwareConfig()
        settings = replace(loaded.settings, options=options, hardware=hardware)
        games = board_games(levels, Table(Loaded(settings, []), seed=flags.seed))

    summary = Summary(levels, is_race=game is race.GAME)
    with _logging(flags.log) as log:
        wanted = islice(games, flags.games)
        for events in tqdm(wanted, total=flags.games, unit=" games", disable=None, leave=False):
            log(events)
            summary.add(events)
    print(summary)
    return 0


def _replay(flags: argparse.Namespace) -> int:
    if flags.log and flags.log.exists() and flags.file.exists() and flags.log.samefile(flags.file):
        raise Problem("--log names the log that is being replayed.", "Give it another file.")
    games = events = 0
    logged = read_games(flags.file, _warn)
    first = next(logged)  # A wrong FILE must fail before --log is made.
    with _logging(flags.log) as log:
        for games, lines in enumerate(chain([first], logged), 1):
            try:
                game = replay(lines)
            except Differs as difference:
                _warn(difference)
                return command.FAILED_CHECK
            log(game)
            events += len(game)
            print(f"Game {games}: {describe(game)}")
    print(f"The replay gave the same {events} events, in {games} game{'s' * (games != 1)}.")
    return 0


@contextmanager
def _logging(path: Path | None) -> Iterator[Callable[[GameLog], None]]:
    if path is None:
        yield lambda game: None
        return
    try:
        with open_log(path) as file:
            yield lambda game: file.writelines(to_line(ms, event) for ms, event in game)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise unwritable(path, error) from error


def _benchmark(flags: argparse.Namespace) -> int:
    from dicetower_host.benchmarks.command import run_benchmarks

    return run_benchmarks(flags)


def _screens(flags: argparse.Namespace) -> int:
    with command.writing(f"pictures in {flags.folder}", "Name a folder that you may write to."):
        count = write_screens(flags.folder, flags.game)
        games = [flags.game] if flags.game else catalogue.installed()
        scenes = write_stages(flags.folder / "tv", games)
    print(f"Wrote {count} screens, and {scenes} pictures of the TV, to {flags.folder}.")
    return 0
