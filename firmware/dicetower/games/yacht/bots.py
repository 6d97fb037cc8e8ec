"""Bots that press the buttons as a person does. They search nothing, so a Pi Zero keeps up."""

from collections.abc import Callable
from functools import partial
from random import Random

from dicetower.games.yacht import boxes
from dicetower.games.yacht.boxes import DICE, PAR, ROLLS
from dicetower.games.yacht.views import Hand, Step
from dicetower.kit.game import Bot
from dicetower.kit.seats import Button

Plan = tuple[list[bool], int]  # the dice to hold and, if that is all of them, the box to fill

# Rough chances, by the rolls that are left and then by how many of the wanted dice are held.
_FOUR_ALIKE = {1: (0, 0.02, 0.07, 0.31, 1, 1), 2: (0, 0.09, 0.22, 0.52, 1, 1)}
_FIVE_ALIKE = {1: (0, 0, 0.005, 0.03, 0.17, 1), 2: (0, 0.01, 0.03, 0.09, 0.31, 1)}
_STRAIGHT = {1: (0, 0.02, 0.03, 0.06, 0.17, 1), 2: (0, 0.08, 0.1, 0.16, 0.31, 1)}


def _easy(hand: Hand) -> Plan:
    """It rolls once more for its commonest face, and takes the most points in sight."""
    faces = hand.faces
    best = max(faces, key=faces.count)
    return [face == best or hand.rolls > 1 for face in faces], boxes.richest(hand.card, faces)


def _steady(hand: Hand) -> Plan:
    """It collects one face, knows a good throw when it has one, and spares its best boxes."""
    faces, card = hand.faces, hand.card
    box = boxes.least_harmful(card, faces)
    is_made = box >= boxes.FULL_HOUSE and boxes.scores(faces)[box] >= 24
    best = max(faces, key=lambda face: (faces.count(face), face))
    return [face == best or is_made for face in faces], box


def _quick(hand: Hand) -> Plan:
    """It weighs what each way of holding should gain, over what its open boxes may give later."""
    faces, card, left = hand.faces, hand.card, ROLLS - hand.rolls
    box = boxes.least_harmful(card, faces)
    if not left:
        return [True] * DICE, box
    miss = -min(PAR[each] for each in boxes.open_boxes(card))

    def hope(aim: int, chance: float, points: float, otherwise: float) -> float:
        return chance * max(points - PAR[aim] - otherwise, 0) if card[aim] is None else 0

    ways: list[tuple[float, list[bool]]] = [(boxes.scores(faces)[box] - PAR[box], [True] * DICE)]
    for face in range(1, 7):
        count = faces.count(face)
        gain = miss + hope(face - 1, 1, face * (DICE - (DICE - count) * (5 / 6) ** left), miss)
        gain += hope(boxes.FOUR_OF_A_KIND, _FOUR_ALIKE[left][count], 4 * face, gain)
        gain += hope(boxes.FULL_HOUSE, 0.04 * left * count * (count < 4), 3 * face + 7, gain)
        gain += hope(boxes.YACHT, _FIVE_ALIKE[left][count], 50, gain)
        ways.append((gain, [each == face for each in faces]))
    for aim, unwanted in ((boxes.LITTLE_STRAIGHT, 6), (boxes.BIG_STRAIGHT, 1)):
        held = [face != unwanted and faces.index(face) == die for die, face in enumerate(faces)]
        ways.append((miss + hope(aim, _STRAIGHT[left][sum(held)], 30, miss), held))
    if sum(held := [faces.count(face) == 2 for face in faces]) == 4:
        points = 1.25 * sum(face for face in faces if faces.count(face) == 2)
        ways.append((miss + hope(boxes.FULL_HOUSE, 1 - (2 / 3) ** left, points, miss), held))
    worth = 3.5 if left == 1 else 4.25  # of a die that is rolled again
    gain = miss + hope(boxes.CHOICE, 1, sum(max(face, worth) for face in faces), miss)
    ways.append((gain, [face > worth for face in faces]))
    return max(ways)[1], box


class YachtBot:
    """Thinks for about so long after each roll, and then presses its way to what it has planned."""

    def __init__(self, plan: Callable[[Hand], Plan], think_ms: int, random: Random) -> None:
        self._make_plan, self._think_ms, self._random = plan, think_ms, random
        self._throw: object = None
        self._plan: Plan = ([], 0)

    def __call__(self, hand: Hand) -> tuple[int, Button] | None:
        if hand.step is Step.DONE:
            return None
        if hand.step is Step.ROLL:
            return self._random.randint(600, 1800), Button.ROLL
        ms = 280
        if (throw := (hand.card, hand.faces, hand.rolls)) != self._throw:
            self._throw, self._plan = throw, self._make_plan(hand)
            ms = self._random.randint(self._think_ms // 2, self._think_ms * 3 // 2)
        held, box = self._plan
        if all(held) or hand.rolls == ROLLS:
            return ms, hand.to_fill(box)[0]
        wrong = next((die for die in range(DICE) if held[die] != hand.held[die]), None)
        return ms, (hand.to_dice() or (Button.ROLL,) if wrong is None else hand.to_hold(wrong))[0]


BOTS: dict[str, Callable[[Random], Bot]] = {
    "easy": partial(YachtBot, _easy, 4000),
    "steady": partial(YachtBot, _steady, 3000),
    "quick": partial(YachtBot, _quick, 2700),
}
