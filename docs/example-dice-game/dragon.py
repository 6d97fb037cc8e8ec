"""Dragon: roll for gold, and run with it before a 1 burns you. If she wakes, everyone loses."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from dicetower.kit import (
    Bot,
    Button,
    Canvas,
    Cup,
    Die,
    Effects,
    Game,
    Label,
    Outcome,
    Panel,
    Play,
    Player,
    Press,
    Row,
    Seat,
    Setup,
    View,
    Wording,
    describes,
    draws,
    phrase,
    pip_die,
    players_strip,
    tunes,
    turns,
)
from dicetower.kit.stage import TITLE, Colour, Move, Sprite, Stage, aids, props, stages
from dicetower.kit.timing import NEVER

GOAL, BURN = 50, 5  # gold
STIRS = 14  # At so many 1s, she wakes.
TUMBLE_MS, READ_MS, TURN_MS = 600, 1500, 20_000
DRAGON = Sprite(Path(__file__).with_name("dragon.png"), frames=2)  # asleep, and with an eye open
GROWL = tunes.tune("drum C3:0 horn G3:120 D#3:120 C3:300")


class Cave(View):
    """What a screen shows."""

    thief: Player  # whose turn it is
    is_mine: bool
    may_press: bool
    dice: tuple[int, ...]  # 0 is in the air, or not yet rolled
    loot: int
    stirs_left: int
    players: tuple[Player, ...]


class Dragon(Play):
    """One game. `prompt` is the thief's seat, or None while the dice tumble or are being read."""

    def __init__(self, setup: Setup) -> None:
        self.points: dict[Seat, int] = dict.fromkeys(setup.seats, 0)
        self.random, self.cup = setup.dice, Cup(2, tumble_ms=TUMBLE_MS)
        self.ms, self.stirs_left, self.is_tumbling = 0, STIRS, False
        self.begin_turn(self.random.choice(setup.seats))

    def begin_turn(self, seat: Seat) -> None:
        self.thief, self.loot, self.cup.faces = seat, 0, [0, 0]
        self.prompt, self.next_due = seat, self.ms + TURN_MS

    def step(self, ms: int, presses: Sequence[Press]) -> Effects:
        self.ms = ms
        if ms >= self.next_due:
            return self.land() if self.is_tumbling else self.end_turn()
        for seat, button in presses:
            if seat == self.prompt and button is Button.ROLL:
                self.cup.roll(self.random, ms)
                self.prompt, self.next_due, self.is_tumbling = None, ms + TUMBLE_MS, True
                return Effects(tunes=[tunes.ROLL])
            if seat == self.prompt and button is Button.DEPOT and self.loot:
                return self.end_turn()
        return Effects()

    def land(self) -> Effects:
        self.is_tumbling = False
        if 1 in self.cup.faces:
            self.loot, self.stirs_left = -BURN, self.stirs_left - 1
            self.next_due = self.ms + READ_MS
            return Effects(tunes=[GROWL])
        self.loot += sum(self.cup.faces)
        self.prompt, self.next_due = self.thief, self.ms + TURN_MS
        return Effects()

    def end_turn(self) -> Effects:
        self.points[self.thief] += self.loot
        effects = Effects(tunes=[tunes.KEEP] if self.loot > 0 else [])
        if self.points[self.thief] >= GOAL or not self.stirs_left:
            self.outcome = Outcome(winners=(self.thief,) if self.stirs_left else ())
            self.prompt, self.next_due = None, NEVER
        else:
            self.begin_turn(turns.after(self.thief, self.points))
        return effects

    def leave(self, seat: Seat) -> Effects:
        del self.points[seat]
        if seat == self.thief:
            self.is_tumbling, self.stirs_left = False, max(self.stirs_left, 1)
            self.begin_turn(turns.after(seat, self.points))
        return Effects()

    def view(self, screen: int, players: Mapping[Seat, Player], count: int | None) -> View:
        return Cave(
            thief=players[self.thief],
            is_mine=screen == self.thief,
            may_press=screen == self.prompt,
            dice=self.cup.shown(self.ms),
            loot=self.loot,
            stirs_left=self.stirs_left,
            players=tuple(players.values()),
        )


@draws(Cave)
def draw(canvas: Canvas, view: Cave) -> None:
    """A small screen: a pad's, or the tower's."""
    for number, face in enumerate(view.dice):
        if face:
            canvas.draw(pip_die(face, 21), 2 + 24 * number, 4)
    canvas.headline(f"{view.loot:+}", 2, (52, 128))
    canvas.write(f"Stirs left: {view.stirs_left}", 20, (52, 128))
    whose = view.thief.name or f"Seat {view.thief.seat}"
    canvas.write(("Roll, or ▲ to run" if view.loot > 0 else "Roll!") if view.is_mine else whose, 33)
    players_strip(canvas, view.players)


@describes(Cave)
def describe(_: Wording, view: Cave) -> Panel:
    """The same view in words, for a phone and a screen reader."""
    is_waiting = not view.may_press
    return Panel(
        _("Your turn") if view.is_mine else _("{name} creeps in", name=view.thief),
        (_("Loot: {loot}. Stirs left: {stirs}.", loot=view.loot, stirs=view.stirs_left),),
        dice=tuple(Die(str(face) if face else "") for face in view.dice),
        rows=tuple(Row(_.text(player), str(player.cards_won)) for player in view.players),
        roll=Label(_("Roll"), is_next=True, is_waiting=is_waiting) if view.is_mine else None,
        depot=Label(_("Run with it")) if view.may_press and view.loot else None,
        is_your_turn=view.is_mine,
    )


@stages(Dragon)
def show(stage: Stage, play: Dragon) -> None:
    """The TV. This runs once for each change, and the TV animates what it is given."""
    _, seating = stage.wording, props.table(stage)
    for seat, place in seating.places.items():
        mat = props.guest(stage, stage.players[seat], place, is_lit=seat == play.thief)
        stage.write(str(play.points[seat]), *mat.centre, size=TITLE, colour=Colour.GOLD)
    x, y = seating.middle.centre
    breath = Move(0, 2400, arc=4, ease="even", repeats=True)
    stage.draw(DRAGON, x - 66, y - 4, frame=int(play.loot < 0), scale=3, move=breath)
    stage.write(_("Stirs left: {stirs}", stirs=play.stirs_left), x, y + 52)
    if play.loot:
        colour = Colour.GOLD if play.loot > 0 else Colour.RED
        stage.write(f"{play.loot:+}", x + 72, y - 36, size=TITLE, colour=colour)
    for number, face in enumerate(play.cup.faces):
        at = (x + 44 + 56 * number, y + 8)
        if play.is_tumbling:
            throw = Move(play.cup.tumble.began, TUMBLE_MS, dy=90, arc=30, hops=2)
            props.tumbling_die(stage, *at, size=48, turn=number, move=throw)
        else:
            props.die(stage, str(face) if face else "?", *at, size=48)
    if play.prompt in stage.on_tv:  # This player has no other screen, so say what the buttons do.
        aids.legend(stage, y + 80, (Button.ROLL, _("Roll")), (Button.DEPOT, _("Run")))


def bot(random: Random) -> Bot:
    def look(view: Cave) -> tuple[int, Button] | None:
        if not view.may_press:
            return None
        is_enough = view.loot >= min(random.randint(10, 22), GOAL - view.thief.cards_won)
        return random.randint(500, 1100), Button.DEPOT if is_enough else Button.ROLL

    return look


GAME = Game(
    id="dragon",
    name=phrase("Dragon"),
    goal=lambda settings: phrase("Steal {gold} gold", gold=GOAL),
    start=Dragon,
    bots={"steady": bot},
    minutes=3,
    rules=lambda settings: [
        phrase("Roll as often as you dare. The dice add to your loot, until you run with it."),
        phrase("A 1 burns your loot and {burn} gold more, and the dragon stirs.", burn=BURN),
        phrase("The first to {gold} wins. If she wakes first, everyone loses.", gold=GOAL),
    ],
)
