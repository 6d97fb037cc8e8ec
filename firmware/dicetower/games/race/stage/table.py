"""A round of the race, put together from parts that are drawn again only when they change."""

from dicetower.games.race.pace import STOP_MS
from dicetower.games.race.play import Race
from dicetower.games.race.play_views import allowances
from dicetower.games.race.stage import hand, middle, moments, sign
from dicetower.games.race.stage.flights import flights
from dicetower.games.race.stage.layout import Layout, layout
from dicetower.games.race.stage.pieces import FLIGHT_MS
from dicetower.games.race.stage.place import gasp, mat
from dicetower.games.race.state import Phase
from dicetower.kit.stage import Stage, props, stages
from dicetower.kit.timing import NEVER
from dicetower.rules import Length

# To change the shape of twelve places takes three frames, so that waits until Stop is over.
_AT_SPEED = (Phase.COUNTDOWN, Phase.RACE, Phase.STOP)


@stages(Race)
def show(stage: Stage, race: Race) -> None:
    at = layout(tuple(stage.players), tuple(stage.on_tv), race.phase in _AT_SPEED)
    position, lucky = race.game.position, race.game.round.lucky
    props.table(stage)
    if race.phase is Phase.THROW:
        stage.part(middle.throw, at.tower, at.lucky, race.phase_began, race.interval.throw_ms)
    else:
        stage.part(middle.thrown, at.tower, at.lucky, lucky, race.landed_at)
    stage.part(middle.depot, at.depot, lucky, race.banked_at)
    if stage.on_tv and race.game.round.stopper is None:  # After Stop, dice go there by themselves.
        stage.part(middle.depot_button, at.depot)
    if position.length is Length.LONG:
        stage.part(middle.pile, at.depot, len(position.pile))
    if race.is_finished:  # The result is about to take over, and a seat may have just left.
        return
    if stage.count or (race.phase is not Phase.RACE and race.game.round.stopper is None):
        _before(stage, race, at)
    elif race.phase is Phase.RACE:
        _race(stage, race, at)
    else:
        _after(stage, race, at)


def _flights(stage: Stage, race: Race, at: Layout) -> None:
    pads = race.pads
    for seat, pad in pads.items():
        catches = [
            (at.places[to].tray.centre, pads[to].rolled_at)
            if (to := placed.to)
            and 0 <= pads[to].rolled_at - left < FLIGHT_MS
            and left not in pads[to].passed_at
            else None
            for placed, left, _ in pad.sent
        ]
        stage.part(flights, at.places[seat], pad.sent, at.ends, *catches)


def _before(stage: Stage, race: Race, at: Layout) -> None:
    """The throw and the count. A count after a pause hides the dice, as it does on the pads."""
    round_, position, began = race.game.round, race.game.position, race.phase_began
    is_thrown, given = race.phase is Phase.THROW, allowances(race)
    number = None if position.tied else position.rounds_played + 1
    stage.part(sign.round_, at.sign, number, position.goal, is_levelled=bool(given))
    if stage.count:
        stage.part(sign.held_count, at.sign, stage.count)
    elif not is_thrown:
        stage.part(sign.count, at.sign, began + race.interval.reveal_ms, race.interval.count_ms)
    until = NEVER if is_thrown else began + race.interval.countdown_ms - race.interval.count_ms
    lucky, dealt_at = (None, began) if is_thrown else (round_.lucky, None)
    for seat, place in at.places.items():
        card = round_.cards.get(seat)
        stage.part(mat, place, stage.players[seat], position.goal, card, lucky, dealt_at=dealt_at)
        if card:
            stage.part(hand.ready, place, round_.hands[seat].dice, given.get(seat), until)
    if not is_thrown:
        seat, dice = next(iter(round_.hands.items()))
        stage.part(hand.in_the_wings, at.places[seat], dice.dice, tuple(stage.players.values()))


def _race(stage: Stage, race: Race, at: Layout) -> None:
    """This runs at every press, so it does no more than look the parts up."""
    round_, position, players = race.game.round, race.game.position, stage.players
    goal, lucky, lock_ms, part = position.goal, round_.lucky, race.pace.miss_lock_ms, stage.part
    number = None if position.tied else position.rounds_played + 1
    part(sign.racing, at.sign, number, goal, tuple(players.values()))
    count_ms = race.interval.count_ms
    part(sign.count, at.sign, race.phase_began - 3 * count_ms, count_ms)
    for seat, place in at.places.items():
        if dice := round_.hands.get(seat):
            pad, card = race.pads[seat], round_.cards[seat]
            part(mat, place, players[seat], goal, card, lucky, "glad" if dice.dice == 1 else "calm")
            roll, waiting = (pad.rolled, pad.rolled_at, pad.lands_at), (dice.waiting, pad.passed_at)
            lock = pad.missed, pad.locked_until - lock_ms, pad.locked_until
            part(hand.racing, place, roll, dice.faces, dice.unrolled, *waiting, lock)
        else:
            part(mat, place, players[seat], goal, None, lucky)
    _flights(stage, race, at)


def _after(stage: Stage, race: Race, at: Layout) -> None:
    """Stop, the last rolls and the award."""
    game, round_, players = race.game, race.game.round, stage.players
    position, is_award = game.position, race.phase is Phase.AWARD
    began = race.phase_began
    winners = race.card_winners if is_award else round_.winners
    if position.tied and not is_award:  # Another may run out too, but only the first wins.
        winners = tuple(seat for seat in winners if seat == round_.stopper)
    has_rolls = position.rules.last_rolls > 0 and not position.tied and not is_award
    covered_at = began + 7 * moments.BEAT_MS - STOP_MS * (race.phase is not Phase.STOP)
    for seat, place in at.places.items():
        has_won, card, player = seat in winners, round_.cards.get(seat), players[seat]
        mood: props.Mood = "glad" if has_won else "sad" if is_award else "shocked"
        star_at = began + moments.STAR_MS if has_won and is_award else 0
        on_the_mat = place, player, position.goal, card, round_.lucky
        if race.phase is Phase.STOP and card and not has_won:  # It stays as it was, which is quick.
            stage.part(mat, *on_the_mat, "calm")
            stage.part(gasp, place, player, position.goal, began + 4 * moments.BEAT_MS)
        else:
            stage.part(mat, *on_the_mat, mood, star_at=star_at)
        if card:
            pad, dice = race.pads[seat], round_.hands[seat]
            roll, others = (pad.rolled, pad.rolled_at, pad.lands_at), dice.unrolled + dice.waiting
            rolls = dice.last_rolls if has_rolls and place.has_name else None
            covered_at += moments.BEAT_MS // 2  # It goes round the table.
            values = dice.faces, others, pad.passed_at, rolls, covered_at
            stage.part(hand.finishing, place, roll, *values)
    _flights(stage, race, at)
    if is_award:
        won = tuple((players[seat], round_.cards[seat], at.places[seat]) for seat in winners)
        stage.part(
            sign.award, at.sign, position.rounds_played, bool(position.tied) and not game.is_over
        )
        stage.part(moments.award, at.lucky, won, began)
    elif race.phase is Phase.STOP and round_.stopper:
        stage.part(moments.stop, at.lucky, players[round_.stopper], began, at.has_room_for_a_burst)
    elif has_rolls:
        stage.part(sign.last_rolls, at.sign)
