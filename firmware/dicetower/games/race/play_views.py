"""What the pads and the tower show of a race. `resuming` is the count after a pause, if any."""

from collections.abc import Mapping

from dicetower.games.race import views
from dicetower.games.race.state import Phase, RaceState
from dicetower.kit.seats import Button, Seat
from dicetower.kit.timing import frames
from dicetower.kit.views import CHEER_FRAMES, Player, View
from dicetower.rules import Length


def tower_view(race: RaceState, players: Mapping[Seat, Player], resuming: int | None) -> View:
    round_, position = race.game.round, race.game.position
    if race.phase is Phase.AWARD:
        pile = len(position.pile) if position.length is Length.LONG else None
        return views.TowerAward(tuple(players.values()), race.card_winners, pile)
    racers = tuple([players[seat] for seat in round_.seats])
    if race.phase is Phase.THROW:
        # A quick throw is the whole animation, played faster.
        frame = (race.clock - race.phase_began) * views.THROW_FRAMES // race.interval.throw_ms
        number, given = position.rounds_played + 1, tuple(allowances(race).values())
        return views.TowerThrow(racers, number, frame, given, bool(position.tied))
    stopper = None if round_.stopper is None else players[round_.stopper]
    given = tuple(allowances(race).values()) if race.phase is Phase.COUNTDOWN else ()
    count = resuming or race.count
    return views.TowerRound(racers, round_.lucky, round_.depot, count, stopper, given)


def pad_view(
    race: RaceState, players: Mapping[Seat, Player], seat: Seat, resuming: int | None
) -> View:
    round_, position, player = race.game.round, race.game.position, players[seat]
    if race.phase is Phase.AWARD:
        return _award_view(race, players, player)
    if seat not in round_.cards:
        return views.PadTieBreak(player, tuple(players[each] for each in round_.seats))
    neighbours = (
        players[round_.neighbour(seat, Button.LEFT)],
        players[round_.neighbour(seat, Button.RIGHT)],
    )
    if race.phase in (Phase.THROW, Phase.COUNTDOWN) or resuming:
        lucky = None if race.phase is Phase.THROW else round_.lucky
        count, allowance = resuming or race.count, allowances(race).get(seat)
        card, is_tie_break = round_.cards[seat], bool(position.tied)
        return views.PadCountdown(player, card, lucky, count, allowance, is_tie_break, neighbours)
    if race.phase is Phase.STOP and round_.stopper is not None:
        rollers = round_.seats if seat == round_.stopper else [seat]
        may_roll = any(map(round_.may_roll, rollers))
        last_rolls = 0 if position.tied else position.rules.last_rolls
        return views.PadStop(player, players[round_.stopper], may_roll, last_rolls)
    return race_view(race, player, neighbours)


def _award_view(race: RaceState, players: Mapping[Seat, Player], player: Player) -> View:
    game, seat = race.game, player.seat
    return views.PadAward(
        player,
        game.round.cards.get(seat) or game.position.cards[seat],
        won=seat in race.card_winners,
        goal=game.position.goal,
        frame=min(frames(race.clock - race.phase_began), CHEER_FRAMES),
        is_last=game.is_over,
        players=tuple(players.values()),
        winners=race.card_winners,
        tied=() if game.is_over else game.position.tied,
    )


def allowances(race: RaceState) -> dict[Seat, views.Allowance]:
    """Return each seat's terms, or none if they are all the usual ones."""
    if race.terms is None:
        return {}
    dice, delay_ms = race.terms
    given = {seat: views.Allowance(dice[seat], delay_ms[seat]) for seat in race.game.round.seats}
    return {} if {*given.values()} == {(race.game.position.rules.dice, 0)} else given


def race_view(
    race: RaceState, player: Player, neighbours: tuple[Player, ...] = ()
) -> views.PadRace:
    round_, pad, clock = race.game.round, race.pads[player.seat], race.clock
    hand = round_.hands[player.seat]
    tumbling = clock < pad.lands_at
    miss = flight = None
    if clock < pad.locked_until:
        steps = -(-(pad.locked_until - clock) * views.LOCK_STEPS // race.pace.miss_lock_ms)
        miss = views.Miss(pad.missed, steps)
    if pad.sent and (frame := frames(clock - pad.placed_at)) < views.FLIGHT_FRAMES:
        placed = pad.sent[-1].placed
        flight = views.Flight(placed.button, placed.charm, placed.count, frame)
    return views.PadRace(
        player,
        round_.cards[player.seat],
        round_.lucky,
        faces=() if tumbling else hand.faces,
        hidden=len(hand.faces) if tumbling else hand.unrolled,
        tumble=frames(clock - pad.rolled_at) if tumbling else None,
        waiting=hand.waiting,
        miss=miss,
        flight=flight,
        last_rolls=None if round_.stopper is None else hand.last_rolls,
        neighbours=neighbours,
    )
