"""A round of the race, put together from parts that are drawn again only when they change."""

from dicetower.games.race.play import Race
from dicetower.games.race.play_views import allowances
from dicetower.games.race.stage import hand, middle, moments
from dicetower.games.race.stage.flights import flights
from dicetower.games.race.stage.layout import Layout, layout
from dicetower.games.race.stage.place import is_one_card_short, mat
from dicetower.games.race.state import Phase
from dicetower.kit.stage import Box, Stage, props, stages
from dicetower.kit.views import Player
from dicetower.rules import Length


@stages(Race)
def show(stage: Stage, race: Race) -> None:
    at, round_ = layout(tuple(stage.players), tuple(stage.on_tv)), race.game.round
    props.table(stage)
    if race.phase is Phase.RACE and not stage.count:
        _race(stage, race, at)
    elif round_.stopper is None or stage.count:
        _before(stage, race, at)
    else:
        _after(stage, race, at)
    if not stage.count:
        for seat, pad in race.pads.items():
            if seat in at.places:
                stage.part(flights, at.places[seat], pad.sent, at.ends)


def _before(stage: Stage, race: Race, at: Layout) -> None:
    """The throw and the count. A count after a pause hides the dice, as it does on the pads."""
    round_, began, times = race.game.round, race.phase_began, race.interval
    _, is_thrown = stage.wording, race.phase is Phase.THROW
    lucky, given = None if is_thrown else round_.lucky, allowances(race)
    _middle(stage, race, at, _("Levelled") if given else "")
    if stage.count:
        stage.part(middle.held_count, at.sign, stage.count)
    elif not is_thrown:
        stage.part(middle.count, at.sign, began + times.reveal_ms, times.count_ms)
    for seat, place in at.places.items():
        card, dealt_at = round_.cards.get(seat), began if is_thrown else None
        stage.part(
            mat, place, stage.players[seat], race.game.position.goal, card, lucky, "calm", dealt_at
        )
        if card:
            stage.part(hand.ready, place, round_.hands[seat].dice, given.get(seat))


def _race(stage: Stage, race: Race, at: Layout) -> None:
    """This runs at every press, so it does no more than look the parts up."""
    round_, goal, lock_ms = race.game.round, race.game.position.goal, race.pace.miss_lock_ms
    _middle(stage, race, at, "")
    stage.part(middle.go, at.sign, race.phase_began)
    for seat, place in at.places.items():
        card, dice = round_.cards.get(seat), round_.hands.get(seat)
        stage.part(
            mat,
            place,
            stage.players[seat],
            goal,
            card,
            round_.lucky,
            "glad" if dice and dice.dice == 1 else "calm",
        )
        if dice:
            pad = race.pads[seat]
            roll, lock = (
                (pad.rolled, pad.rolled_at, pad.lands_at),
                (pad.missed, pad.locked_until - lock_ms, pad.locked_until),
            )
            stage.part(
                hand.racing,
                place,
                roll,
                dice.faces,
                dice.unrolled,
                dice.waiting,
                pad.passed_at,
                lock,
            )


def _after(stage: Stage, race: Race, at: Layout) -> None:
    """Stop, the last rolls and the award."""
    round_, position, players, _ = race.game.round, race.game.position, stage.players, stage.wording
    is_award = race.phase in (Phase.AWARD, Phase.OVER)
    began = 0 if race.phase is Phase.OVER else race.phase_began
    winners = race.card_winners if is_award else round_.winners
    has_rolls = position.rules.last_rolls > 0 and not position.tied and not is_award
    _middle(stage, race, at, "")
    for seat, place in at.places.items():
        has_won, card = seat in winners, round_.cards.get(seat)
        mood: props.Mood = "glad" if has_won else "sad" if is_award else "shocked"
        star_at = began + moments.STAR_MS if has_won and is_award else 0
        stage.part(
            mat, place, players[seat], position.goal, card, round_.lucky, mood, None, star_at
        )
        if card:
            pad, dice = race.pads[seat], round_.hands[seat]
            roll, rolls = (
                (pad.rolled, pad.rolled_at, pad.lands_at),
                dice.last_rolls if has_rolls else None,
            )
            stage.part(hand.finishing, place, roll, dice.faces, dice.unrolled + dice.waiting, rolls)
    if race.phase is Phase.STOP and round_.stopper:
        stage.part(moments.stop, at.lucky, players[round_.stopper], began)
    elif is_award and (
        won := tuple((players[s], round_.cards[s], at.places[s]) for s in winners if s in players)
    ):
        stage.part(moments.award, at.lucky, won, began)


def _middle(stage: Stage, race: Race, at: Layout, note: str) -> None:
    position, lucky, phase = race.game.position, race.game.round.lucky, race.phase
    if phase is Phase.THROW:
        stage.part(middle.tower, at.tower, at.lucky, (race.phase_began, race.interval.throw_ms))
    else:
        stage.part(middle.tower, at.tower, at.lucky)
        stage.part(
            middle.lucky_die,
            at.lucky,
            lucky,
            race.phase_began if phase is Phase.COUNTDOWN else None,
        )
    stage.part(middle.depot, at.depot, lucky if race.banked_at else None, race.banked_at)
    if position.length is Length.LONG:
        stage.part(middle.pile, at.depot, len(position.pile))
    stage.part(
        _sign,
        at.sign,
        phase,
        position.rounds_played,
        bool(position.tied),
        position.goal,
        tuple(stage.players.values()),
        note,
    )


def _sign(
    stage: Stage,
    box: Box,
    phase: Phase,
    played: int,
    is_tied: bool,
    goal: int | None,
    players: tuple[Player, ...],
    note: str,
) -> None:
    _ = stage.wording
    if phase is Phase.LAST_ROLLS:
        middle.sign(stage, box, _("Last rolls"), _("Only to the depot"))
    elif phase in (Phase.AWARD, Phase.OVER):
        middle.sign(
            stage,
            box,
            _("Round {number}", number=played),
            _("Tie-break next") if is_tied and phase is Phase.AWARD else _("A card for"),
        )
    elif is_tied:
        middle.sign(stage, box, _("Tie-break"), _("First out wins"))
    elif phase is not Phase.STOP:
        close = tuple(p for p in players if is_one_card_short(p, goal) and phase is not Phase.THROW)
        note = note or (_("Cards to win: {cards}", cards=goal) if goal else "")
        middle.sign(stage, box, _("Round {number}", number=played + 1), note, close)
