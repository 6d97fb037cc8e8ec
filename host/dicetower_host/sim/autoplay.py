"""Games between bots, on a virtual clock."""

from collections.abc import Iterator, Mapping, Sequence

from dicetower.console.bots import Bots
from dicetower.console.commands import Tap
from dicetower.console.console import Console
from dicetower.console.inputs import START
from dicetower.console.match import Match
from dicetower.console.options import Options
from dicetower.console.output import Output
from dicetower.console.randomness import RandomStreams
from dicetower.games import race
from dicetower.games.race.play import Race
from dicetower.kit.checks import Json
from dicetower.kit.errors import Problem
from dicetower.kit.events import GameEnded, Timed
from dicetower.kit.game import Game
from dicetower.kit.seats import Button, Press, Seat
from dicetower.wiring.sockets import SOCKETS
from dicetower_host.sim.table import Table

TAP_SECONDS = 0.06
LONGEST_GAME_MS = 6 * 60 * 60_000

GameLog = Sequence[Timed]  # the events of one whole game


def fast_games(
    levels: Mapping[Seat, str], options: Options, seed: int | None, game: Game = race.GAME
) -> Iterator[GameLog]:
    """Play one endless evening, straight on the match: no pins and no panels."""
    random = RandomStreams.from_seed(seed)
    memory: dict[Seat, Json] = {}
    while True:
        out, setup = Output(), options.setup(game, tuple(sorted(levels)), random.dice)
        match = Match.begin(game, setup._replace(memory=memory), 0, out)
        bots = Bots(match, levels, random.bots)
        while match.winners is None:
            if presses := bots.presses(match.now):
                match.press(presses, random.ties, out)
            elif (due := min(match.next_due, bots.next_due)) < LONGEST_GAME_MS:
                match.advance(due, out)
                if bots.idle:  # As on a console, a step for animation keeps their views fresh.
                    match.press([], random.ties, out)
            else:
                raise _endless(game)
        if game.levelling is None or setup.settings[game.levelling.name]:
            learnt = {seat: match.play.memory(seat) for seat in levels}
            memory = {seat: each for seat, each in learnt.items() if each is not None}
        yield out.events


def outright_winners(events: GameLog) -> tuple[Seat, ...]:
    """Return the one winner of a game, or nobody if the win is shared."""
    end = events[-1][1]
    return end.winners if isinstance(end, GameEnded) and len(end.winners) == 1 else ()


def _endless(game: Game) -> Problem:
    cure = "Its bots must act whenever it waits for them, and it must set its outcome."
    return Problem(f"A game of {game.id} between bots does not end.", cure)


def race_of(console: Console) -> Race:
    """Return the race that a console is playing."""
    if not (console.match and isinstance(console.match.play, Race)):
        raise RuntimeError(f"no race is on: the console is at {console.phase}")
    return console.match.play


def board_games(levels: Mapping[Seat, str], table: Table) -> Iterator[GameLog]:
    """Play for ever on the board's switches. The console takes the bots for people."""
    events: list[Timed] = []
    table.listeners.append(events.extend)
    for seat in levels:
        _tap(table, Press(seat, Button.ROLL))
    table.run(1.5)
    while True:
        table.board.switches.tap(START)
        table.run(60, until=lambda: table.console.match)  # past any lesson
        play_out(table, levels)
        yield events.copy()
        events.clear()
        table.run(3)


def play_out(table: Table, levels: Mapping[Seat, str]) -> None:
    """Let bots press the switches until the game that is on has ended."""
    if not (match := table.console.match):
        raise RuntimeError(f"no game is on: the console is at {table.console.phase}")
    bots = Bots(match, levels, table.random.bots)
    while table.console.match is match:
        now = int(table.clock.now() * 1000) + 1
        for press in bots.presses(now):
            _tap(table, press, TAP_SECONDS)
        wait_ms = bots.next_due - now
        _run_until_the_prompt_changes(table, match, min(max(wait_ms, 1) / 1000, 1))
        if match.played > LONGEST_GAME_MS:
            raise _endless(match.game)


def _tap(table: Table, press: Press, *seconds: float) -> None:
    """A seat with no socket has no switch, so it is pressed as the link would press it."""
    if press.seat in SOCKETS:
        table.board.switches.tap(press, *seconds)
    else:
        table.tell(Tap(press))


def _run_until_the_prompt_changes(table: Table, match: Match, seconds: float) -> None:
    console = table.console
    before = console.phase, match.play.prompt
    table.run(seconds, until=lambda: (console.phase, match.play.prompt) != before)
